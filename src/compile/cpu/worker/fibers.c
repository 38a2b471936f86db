// Runs the threads of one block as fibers on one core. A fiber runs until it must wait, and then
// hands over to the next one that is ready, in the order of their ranks.
#include <string.h>

#include "compile/cpu/worker/worker.h"

// Boost.Context's switch, which has C linkage but only a C++ header.
typedef struct fiber_context *context;
typedef struct {
    context from;
    void *data;
} transfer;
transfer jump_fcontext(context to, void *data);
context make_fcontext(void *stack_top, size_t bytes, void (*start)(transfer));

enum { MOST_THREADS = 1024, MOST_WARPS = MOST_THREADS / WG_CPU_WARP, HOME = MOST_THREADS };
enum { PATIENCE = 4096 };

// Each mask has a bit for each lane.
typedef struct {
    unsigned live, ready, exchanging, converging;
    unsigned wanted[WG_CPU_WARP];   // whom an exchanging lane waits for
    unsigned partners[WG_CPU_WARP]; // what it, or a converging lane, is told on waking
    int lines[WG_CPU_WARP];         // where a converging lane waits
    unsigned passed_over;           // how often in a row some converging lanes were left waiting
    unsigned long long values[WG_CPU_WARP];
    unsigned long long *results[WG_CPU_WARP];
} warp;

typedef struct {
    const wg_job *job;
    unsigned count, warp_count;
    unsigned running;                   // a rank, or HOME for the code that called wg_fibers_run
    context contexts[MOST_THREADS + 1]; // of those that are not running
    unsigned live, at_barrier;
    int votes, barrier_result;
    warp warps[MOST_WARPS];
    wg_cpu_thread threads[MOST_THREADS];
    unsigned char *stacks[MOST_THREADS];
} block;

static _Thread_local block *current;

static unsigned first_lane(unsigned mask)
{
    return (unsigned)__builtin_ctz(mask);
}

#define EACH_LANE(lane, mask)                                                                      \
    for (unsigned rest_ = (mask), lane; rest_ && (lane = first_lane(rest_), 1); rest_ &= rest_ - 1)

static void finish_exchange(warp *w, unsigned lanes)
{
    EACH_LANE(lane, lanes)
    {
        memcpy(w->results[lane], w->values, sizeof w->values);
        w->partners[lane] = lanes & w->wanted[lane];
    }
    w->exchanging &= ~lanes;
    w->ready |= lanes;
}

static void try_exchange(warp *w, unsigned lane)
{
    unsigned lanes = w->wanted[lane] & w->live;
    if ((lanes & w->exchanging) != lanes)
        return;
    EACH_LANE(other, lanes)
    if ((w->wanted[other] & w->live) != lanes)
        return;
    finish_exchange(w, lanes);
}

// The earliest line goes first, so that lanes that fell behind can catch up with the others. Once
// in a long while the latest does, since those behind may be spinning on a lock that it holds.
static void finish_converging(warp *w)
{
    bool is_overdue = w->passed_over == PATIENCE;
    int line = w->lines[first_lane(w->converging)];
    EACH_LANE(lane, w->converging)
    line = is_overdue ? WG_MAX(line, w->lines[lane]) : WG_MIN(line, w->lines[lane]);
    unsigned lanes = 0;
    EACH_LANE(lane, w->converging)
    lanes |= (unsigned)(w->lines[lane] == line) << lane;
    EACH_LANE(lane, lanes)
    w->partners[lane] = lanes;
    w->converging &= ~lanes;
    w->passed_over = w->converging && !is_overdue ? w->passed_over + 1 : 0;
    w->ready |= lanes;
}

// No lane of this warp can run. A mask that names lanes which will never come is undefined on a
// GPU; here those that did come go on without them.
static void unblock_warp(warp *w)
{
    EACH_LANE(lane, w->exchanging)
    if (w->exchanging >> lane & 1)
        try_exchange(w, lane);
    if (!w->ready && w->converging)
        finish_converging(w);
    if (!w->ready && w->exchanging)
        finish_exchange(w, w->exchanging & w->wanted[first_lane(w->exchanging)]);
}

static void open_barrier(block *b)
{
    if (wg_worker_probes.barrier_opens)
        wg_worker_probes.barrier_opens(b->threads, b->count);
    b->barrier_result = b->votes;
    b->votes = 0;
    b->at_barrier = 0;
    for (unsigned i = 0; i < b->warp_count; i++)
        b->warps[i].ready = b->warps[i].live;
}

static unsigned next_in_other_warps(block *b, unsigned index)
{
    warp *own = &b->warps[index];
    if (!own->ready)
        unblock_warp(own);
    if (b->live == 0)
        return HOME;
    if (b->at_barrier == b->live) {
        open_barrier(b);
        index = b->warp_count - 1;
    }
    do
        index = index + 1 == b->warp_count ? 0 : index + 1;
    while (!b->warps[index].ready);
    return index * WG_CPU_WARP + first_lane(b->warps[index].ready);
}

// Whoever is resumed files the context of the fiber that it came from.
static void arrive(transfer jump)
{
    *(context *)jump.data = jump.from;
}

static inline void announce_turn(const block *b)
{
    if (wg_worker_probes.thread_runs && b->running != HOME)
        wg_worker_probes.thread_runs(&b->threads[b->running]);
}

static inline void switch_away(block *b)
{
    unsigned rank = b->running, index = rank / WG_CPU_WARP;
    unsigned later = b->warps[index].ready & ~1U << rank % WG_CPU_WARP;
    b->running = later ? index * WG_CPU_WARP + first_lane(later) : next_in_other_warps(b, index);
    announce_turn(b);
    if (b->running != rank)
        arrive(jump_fcontext(b->contexts[b->running], &b->contexts[rank]));
}

// Takes the running thread off the ready list, and gives its warp.
static warp *suspend(block *b)
{
    warp *w = &b->warps[b->running / WG_CPU_WARP];
    w->ready &= ~(1U << b->running % WG_CPU_WARP);
    return w;
}

static block *running_block(void)
{
    if (!wg_cpu_current())
        wg_worker_fail(WG_BAD_SCENE, WG_FAULT_TRAP, (wg_place){0},
                       "it synchronises in a way that was not seen when it was compiled\n"
                       "Call __syncwarp() in the kernel itself.");
    return current;
}

const wg_cpu_thread *wg_cpu_current(void)
{
    return current && current->running != HOME ? &current->threads[current->running] : NULL;
}

int wg_cpu_barrier(int vote, int line)
{
    block *b = running_block();
    wg_cpu_thread *thread = &b->threads[b->running];
    suspend(b);
    b->votes += vote != 0;
    b->at_barrier++;
    thread->barrier_line = line;
    thread->barrier_caller = __builtin_return_address(0);
    thread->exchanges = 0;
    switch_away(b);
    thread->barrier_line = 0;
    return b->barrier_result;
}

unsigned wg_cpu_exchange(unsigned mask, unsigned long long value,
                         unsigned long long all[WG_CPU_WARP])
{
    block *b = running_block();
    unsigned lane = b->running % WG_CPU_WARP;
    warp *w = suspend(b);
    w->exchanging |= 1U << lane;
    w->wanted[lane] = mask | 1U << lane;
    w->values[lane] = value;
    w->results[lane] = all;
    b->threads[b->running].exchanges++;
    try_exchange(w, lane);
    switch_away(b);
    return w->partners[lane];
}

unsigned wg_cpu_converge(int line)
{
    block *b = running_block();
    unsigned lane = b->running % WG_CPU_WARP;
    warp *w = suspend(b);
    w->converging |= 1U << lane;
    w->lines[lane] = line;
    switch_away(b);
    return w->partners[lane];
}

void wg_cpu_yield(void)
{
    if (wg_cpu_current())
        switch_away(current);
}

void wg_cpu_end_thread(void)
{
    block *b = running_block();
    suspend(b)->live &= ~(1U << b->running % WG_CPU_WARP);
    b->live--;
    switch_away(b);
    __builtin_unreachable();
}

static void start_thread(transfer jump)
{
    arrive(jump);
    const wg_cpu_thread *thread = wg_cpu_current();
    current->job->kernel->run_thread(thread->grid, &thread->block, &thread->thread);
    wg_cpu_end_thread();
}

static void add_thread(block *b, wg_cpu_index block_index, wg_cpu_index thread_index)
{
    unsigned rank = b->count++;
    b->threads[rank] = (wg_cpu_thread){.grid = &b->job->grid,
                                       .block = block_index,
                                       .thread = thread_index,
                                       .rank = rank,
                                       .dynamic_shared_bytes = b->job->dynamic_shared_bytes};
    warp *w = &b->warps[rank / WG_CPU_WARP];
    w->ready = w->live |= 1U << rank % WG_CPU_WARP;
    if (!b->stacks[rank])
        b->stacks[rank] = wg_memory_guarded(WG_STACK_BYTES);
    // Stacks that all began at the same place in a page would fight over a few cache sets.
    size_t bytes = WG_STACK_BYTES - rank * 320 % (32 << 10);
    b->threads[rank].stack_top = b->stacks[rank] + bytes;
    b->contexts[rank] = make_fcontext(b->stacks[rank] + bytes, bytes, start_thread);
}

void wg_fibers_run(const wg_job *job, wg_cpu_index block_index)
{
    if (!current)
        current = (block *)wg_memory_guarded(sizeof(block));
    block *b = current;
    b->job = job;
    b->count = 0;
    b->running = HOME;
    for (unsigned z = 0; z < job->grid.threads.z; z++)
        for (unsigned y = 0; y < job->grid.threads.y; y++)
            for (unsigned x = 0; x < job->grid.threads.x; x++)
                add_thread(b, block_index, (wg_cpu_index){x, y, z});
    b->live = b->count;
    b->warp_count = (b->count + WG_CPU_WARP - 1) / WG_CPU_WARP;
    if (wg_worker_probes.block_begins)
        wg_worker_probes.block_begins(b->threads, b->count);
    b->running = 0;
    announce_turn(b);
    jump_fcontext(b->contexts[0], &b->contexts[HOME]);
    if (wg_worker_probes.block_ends)
        wg_worker_probes.block_ends();
}
