#include "app/chore.h"

static void *run(void *argument)
{
    wg_chore *chore = argument;
    chore->work(chore);
    chore->done = true;
    if (chore->wake)
        chore->wake();
    return NULL;
}

void wg_chore_send(wg_chore *chore)
{
    chore->out = true;
    chore->done = chore->unwanted = false;
    chore->threaded = pthread_create(&chore->thread, NULL, run, chore) == 0;
    if (!chore->threaded)
        run(chore);
}

static void join(wg_chore *chore)
{
    if (chore->out && chore->threaded)
        pthread_join(chore->thread, NULL);
    chore->out = false;
}

bool wg_chore_collect(wg_chore *chore)
{
    if (!chore->out || !chore->done)
        return false;
    join(chore);
    return true;
}

void wg_chore_recall(wg_chore *chore)
{
    chore->unwanted = true;
    join(chore);
}
