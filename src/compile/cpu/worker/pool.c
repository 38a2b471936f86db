// Shares a launch's blocks among the cores. Blocks are taken in order, in runs along x.
#include <pthread.h>
#include <stdatomic.h>

#include "compile/cpu/worker/worker.h"

enum {
    RUNS_FOR_EACH_THREAD = 16, // so that an uneven kernel still keeps every core busy
    MOST_RUN_THREADS = 8192,
    MOST_FIBERS = 24576, // each is two of the 65,530 mappings that Linux allows a process
};

static struct {
    pthread_mutex_t lock;
    pthread_cond_t work, done;
    int threads;
    const wg_job *job;
    uint64_t blocks, run;
    _Atomic uint64_t next;
    int allowed; // only threads numbered below this may take part
    int busy;
    bool open; // there may be blocks left to take
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER,
          .work = PTHREAD_COND_INITIALIZER,
          .done = PTHREAD_COND_INITIALIZER};

unsigned char *wg_cpu_dynamic_shared(void)
{
    static _Thread_local unsigned char *area;
    if (!area)
        area = wg_memory_guarded(wg_worker_mailbox->shared_limit);
    return area;
}

static void run_range(const wg_job *job, uint64_t first, uint64_t end)
{
    wg_cpu_index size = job->grid.blocks;
    while (first < end) {
        uint64_t row = first / size.x;
        wg_cpu_index block = {(unsigned)(first % size.x), (unsigned)(row % size.y),
                              (unsigned)(row / size.y)};
        if (job->kernel->run_thread) {
            wg_fibers_run(job, block);
            first++;
        } else {
            unsigned count = (unsigned)WG_MIN(end - first, size.x - block.x);
            job->kernel->run_blocks(&job->grid, block, count);
            first += count;
        }
    }
}

static void take_blocks(void)
{
    for (uint64_t first; (first = atomic_fetch_add(&pool.next, pool.run)) < pool.blocks;)
        run_range(pool.job, first, WG_MIN(first + pool.run, pool.blocks));
}

static void *help(void *unused)
{
    static int started;
    wg_faults_catch();
    pthread_mutex_lock(&pool.lock);
    for (int number = ++started;;) {
        while (!pool.open || number >= pool.allowed)
            pthread_cond_wait(&pool.work, &pool.lock);
        pool.busy++;
        pthread_mutex_unlock(&pool.lock);
        take_blocks();
        pthread_mutex_lock(&pool.lock);
        pool.open = false;
        if (--pool.busy == 0)
            pthread_cond_signal(&pool.done);
    }
    return unused;
}

void wg_pool_start(int threads)
{
    wg_faults_catch();
    pthread_t thread;
    for (pool.threads = 1; pool.threads < threads; pool.threads++)
        if (pthread_create(&thread, NULL, help, NULL) != 0)
            break;
}

static void plan(const wg_job *job)
{
    wg_cpu_index blocks = job->grid.blocks, threads = job->grid.threads;
    unsigned block_threads = threads.x * threads.y * threads.z;
    pool.job = job;
    pool.next = 0;
    pool.blocks = (uint64_t)blocks.x * blocks.y * blocks.z;
    pool.allowed = job->kernel->run_thread ? (int)(MOST_FIBERS / block_threads) : pool.threads;
    uint64_t even = pool.blocks / ((uint64_t)pool.threads * RUNS_FOR_EACH_THREAD);
    pool.run = WG_MAX(1, WG_MIN(even, MOST_RUN_THREADS / block_threads));
}

void wg_pool_run(const wg_job *job)
{
    pthread_mutex_lock(&pool.lock);
    plan(job);
    pool.open = pool.blocks > 1;
    pthread_mutex_unlock(&pool.lock);
    if (pool.blocks > 1)
        pthread_cond_broadcast(&pool.work);
    take_blocks();
    // A thread that has not woken by now is not waited for.
    pthread_mutex_lock(&pool.lock);
    pool.open = false;
    while (pool.busy)
        pthread_cond_wait(&pool.done, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}
