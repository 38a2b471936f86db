// Turns whatever stops a kernel into an error in the mailbox.
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <ucontext.h>
#include <unistd.h>

#include "compile/cpu/worker/worker.h"

enum { SIGNAL_STACK_BYTES = 128 << 10 };

void wg_worker_fail(wg_status status, wg_fault fault, wg_place place, const char *format, ...)
{
    static atomic_flag taken = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&taken))
        pause();
    wg_error *error = &wg_worker_mailbox->error;
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    snprintf(error->file, sizeof error->file, "%s", place.file ? place.file : "");
    error->line = place.line;
    error->fault = fault;
    error->status = status;
    _exit((int)status);
}

void wg_cpu_assert_failed(const char *condition, const char *file, int line, wg_cpu_index block,
                          wg_cpu_index thread)
{
    bool traps = !condition[0];
    wg_worker_fail(WG_BAD_SCENE, traps ? WG_FAULT_TRAP : WG_FAULT_ASSERT, (wg_place){file, line},
                   "%s%s%s in thread (%u, %u, %u) of block (%u, %u, %u)",
                   traps ? "a trap was executed" : "assert(", condition, traps ? "" : ") failed",
                   thread.x, thread.y, thread.z, block.x, block.y, block.z);
}

// Stacks grow a page at a time (-fstack-clash-protection), so an overflow faults near the top.
static bool is_stack_overflow(uintptr_t address, const ucontext_t *context)
{
#if defined(__aarch64__)
    uintptr_t top = context->uc_mcontext.sp;
#else
    uintptr_t top = (uintptr_t)context->uc_mcontext.gregs[REG_RSP];
#endif
    return address + WG_GUARD_BYTES > top && address < top + WG_GUARD_BYTES;
}

_Noreturn static void fail_with(wg_fault fault, const char *message)
{
    wg_worker_fail(WG_BAD_SCENE, fault, (wg_place){0}, "%s", message);
}

static void on_signal(int signal, siginfo_t *info, void *context)
{
    if (signal == SIGFPE)
        fail_with(WG_FAULT_TRAP, "an integer was divided by zero, or the lowest one by -1\n"
                                 "A GPU would carry on with a meaningless result.");
    if (signal == SIGABRT)
        fail_with(WG_FAULT_ADDRESS, "the heap was damaged: memory from new or malloc was freed "
                                    "twice, or written out of bounds");
    if (signal != SIGSEGV && signal != SIGBUS)
        fail_with(WG_FAULT_TRAP, "a thread executed a trap");
    if (info->si_code == SI_KERNEL)
        fail_with(WG_FAULT_ADDRESS, "illegal memory access, at a misaligned or wild address");
    if (is_stack_overflow((uintptr_t)info->si_addr, context))
        fail_with(WG_FAULT_STACK, "stack overflow: the recursion is too deep, or a thread's "
                                  "local arrays are too large");
    char where[128];
    wg_memory_describe((uintptr_t)info->si_addr, where, sizeof where);
    wg_worker_fail(WG_BAD_SCENE, WG_FAULT_ADDRESS, (wg_place){0}, "illegal memory access, %s",
                   where);
}

void wg_faults_catch(void)
{
    stack_t stack = {.ss_sp = wg_memory_guarded(SIGNAL_STACK_BYTES), .ss_size = SIGNAL_STACK_BYTES};
    sigaltstack(&stack, NULL);
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (int i = 0; i < WG_COUNT(signals); i++)
        sigaction(signals[i], &action, NULL);
}
