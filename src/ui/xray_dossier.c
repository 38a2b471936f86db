// From an inspection to what is drawn of it: patches, and views of what the stage does not show.
#include <string.h>

#include "ui/xray.h"

static void forget_shared(wg_dossier *dossier, wg_device *device)
{
    if (dossier->staging)
        wg_device_release(device, dossier->staging);
    dossier->staging = NULL;
    dossier->staged_barrier = -1;
}

void wg_dossier_free(wg_dossier *dossier, wg_device *device)
{
    WG_EACH (wg_read_array, read, dossier->reads)
        wg_view_destroy(read->view);
    WG_EACH (wg_view *, view, dossier->shared)
        wg_view_destroy(*view);
    forget_shared(dossier, device);
    wg_arena_free(&dossier->arena);
    *dossier = (wg_dossier){.barrier = dossier->barrier, .staged_barrier = -1};
}

const wg_inspection *wg_inspection_of(const wg_player *player)
{
    const wg_question *question = &player->lens.inspection;
    return wg_lens_is_answered(player, question) ? &question->report->inspection : NULL;
}

wg_box wg_element_of(const wg_array *layout, size_t index)
{
    size_t width = (size_t)layout->width, height = (size_t)WG_MAX(layout->height, 1);
    return (wg_box){(int)(index % width), (int)(index / width % height),
                    (int)(index / width / height), 1, 1};
}

static wg_box joined(wg_box a, wg_box b)
{
    int x = WG_MIN(a.x, b.x), y = WG_MIN(a.y, b.y);
    return (wg_box){x, y, a.z, WG_MAX(a.x + a.width, b.x + b.width) - x,
                    WG_MAX(a.y + a.height, b.y + b.height) - y};
}

static void sort_neighbours(wg_dossier *dossier, const wg_inspection *found, const wg_array *layout)
{
    size_t *block = WG_ARENA_NEW(&dossier->arena, size_t, found->neighbours.count + 1);
    size_t *warp = WG_ARENA_NEW(&dossier->arena, size_t, found->neighbours.count + 1);
    dossier->block = (wg_patch){block, 0, wg_theme.code, 0.12, false};
    dossier->warp = (wg_patch){warp, 0, wg_theme.warning, 0.25, false};
    dossier->bounds = wg_element_of(layout, found->index);
    WG_EACH (const wg_neighbour, neighbour, found->neighbours) {
        block[dossier->block.count++] = neighbour->index;
        if (neighbour->same_warp)
            warp[dossier->warp.count++] = neighbour->index;
        dossier->bounds = joined(dossier->bounds, wg_element_of(layout, neighbour->index));
    }
}

static int compare_indices(const void *first, const void *second)
{
    size_t a = *(const size_t *)first, b = *(const size_t *)second;
    return (a > b) - (a < b);
}

bool wg_reads_same_array(const wg_read *a, const wg_read *b)
{
    return a->is_texture == b->is_texture && a->array == b->array;
}

static wg_patch patch_of_reads(wg_arena *arena, const wg_inspection *found, const wg_read *first)
{
    size_t *indices = WG_ARENA_NEW(arena, size_t, found->reads.count);
    int count = 0, distinct = 0;
    WG_EACH (const wg_read, read, found->reads)
        if (wg_reads_same_array(read, first))
            indices[count++] = read->index;
    qsort(indices, (size_t)count, sizeof *indices, compare_indices);
    for (int i = 0; i < count; i++)
        if (i == 0 || indices[i] != indices[distinct - 1])
            indices[distinct++] = indices[i];
    return (wg_patch){indices, distinct, wg_theme.accent, 0.3, true};
}

static bool is_on_stage(const wg_plan *plan, const wg_read *read)
{
    WG_EACH (const wg_show_plan, show, plan->shows)
        if (!read->is_texture && show->buffer == read->array && show->as != WG_SHOW_POINTS)
            return true;
    return !read->is_texture && read->array == WG_XRAY_CANVAS;
}

static void sort_reads(wg_dossier *dossier, const wg_player *player, const wg_inspection *found)
{
    WG_EACH (const wg_read, read, found->reads) {
        bool known = false;
        WG_EACH (const wg_read_array, array, dossier->reads)
            known |= wg_reads_same_array(&array->first, read);
        if (known)
            continue;
        wg_read_array array = {.first = *read,
                               .patch = patch_of_reads(&dossier->arena, found, read)};
        if (!is_on_stage(wg_player_plan(player), read))
            array.view = wg_view_create(player->device, WG_PATH_PBO);
        WG_ARENA_PUSH(&dossier->arena, dossier->reads, array);
    }
}

static void fill_read(wg_read_array *read, const wg_player *player)
{
    const wg_read *first = &read->first;
    wg_array array =
        (first->is_texture ? wg_engine_texels : wg_engine_buffer)(player->engine, first->array);
    wg_view_options options = {.name = first->name};
    if (!first->is_texture)
        options.type = wg_player_plan(player)->buffers.items[first->array].element.type;
    wg_error shown_by_the_view;
    if (wg_view_update(read->view, &options, &array, false, player->stream, &shown_by_the_view) &&
        !read->is_aimed)
        wg_view_set_slice(read->view, wg_element_of(&array, first->index).z);
    read->is_aimed = true;
}

static size_t room_for(const wg_array *array)
{
    return (wg_array_bytes(array) + 15) / 16 * 16;
}

static bool stage_shared(wg_dossier *dossier, const wg_player *player,
                         const wg_barrier_view *barrier)
{
    wg_error error;
    size_t bytes = 0, at = 0;
    WG_EACH (const wg_shared_array, shared, barrier->arrays)
        bytes += room_for(&shared->array);
    forget_shared(dossier, player->device);
    dossier->staging = wg_device_alloc(player->device, bytes + 1, &error);
    WG_EACH (const wg_shared_array, shared, barrier->arrays) {
        if (!dossier->staging ||
            !wg_stream_upload(player->stream, dossier->staging + at, shared->array.data,
                              wg_array_bytes(&shared->array), &error))
            return false;
        at += room_for(&shared->array);
    }
    dossier->staged_barrier = dossier->barrier;
    return true;
}

static void fill_shared(wg_dossier *dossier, const wg_player *player,
                        const wg_barrier_view *barrier)
{
    bool changed = dossier->staged_barrier != dossier->barrier;
    if (changed && !stage_shared(dossier, player, barrier))
        return;
    unsigned char *data = dossier->staging;
    for (int i = 0; i < barrier->arrays.count; i++) {
        if (i == dossier->shared.count)
            WG_ARENA_PUSH(&dossier->arena, dossier->shared,
                          wg_view_create(player->device, WG_PATH_PBO));
        wg_array array = barrier->arrays.items[i].array;
        array.data = data;
        data += room_for(&array);
        wg_view_options options = {.name = barrier->arrays.items[i].name};
        wg_error shown_by_the_view;
        wg_view_update(dossier->shared.items[i], &options, &array, changed, player->stream,
                       &shown_by_the_view);
    }
}

void wg_dossier_update(wg_dossier *dossier, const wg_player *player)
{
    const wg_inspection *found = wg_inspection_of(player);
    int answer = found ? player->lens.inspection.answers : 0;
    if (answer != dossier->answer) {
        wg_dossier_free(dossier, player->device);
        dossier->answer = answer;
        if (found) {
            sort_neighbours(dossier, found, &player->lens.inspection.layout);
            sort_reads(dossier, player, found);
        }
    }
    if (!found)
        return;
    dossier->barrier = WG_MAX(WG_MIN(dossier->barrier, found->barriers.count - 1), 0);
    if (player->in_flight || wg_device_is_lost(player->device))
        return;
    WG_EACH (wg_read_array, read, dossier->reads)
        if (read->view)
            fill_read(read, player);
    if (found->barriers.count)
        fill_shared(dossier, player, &found->barriers.items[dossier->barrier]);
}
