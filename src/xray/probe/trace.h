// Probes for an inspection, which runs the frame twice: once to find who last wrote the element,
// and once to follow that thread. It comes after access.h.
#ifndef WG_PROBE_TRACE_H
#define WG_PROBE_TRACE_H

WG_PROBE const wg_probe_writer *wg_probe_followed(const wg_probe_launch *launch)
{
    if (launch->task != WG_PROBE_FOLLOW_WRITER)
        return 0;
    const wg_probe_writer *writer = &launch->trace->writers[launch->slot];
    return writer->last >> 44 == launch->number + 1 ? writer : 0;
}

WG_PROBE bool wg_probe_is_followed(const wg_probe_thread *thread)
{
    const wg_probe_writer *writer = wg_probe_followed(thread->launch);
    return writer && (unsigned)writer->last == wg_probe_number(thread);
}

WG_PROBE void wg_probe_keep_read(const wg_probe_thread *thread, wg_probe_read read)
{
    wg_probe_trace *trace = thread->launch->trace;
    if (trace->read_count < WG_PROBE_READS)
        trace->reads[trace->read_count] = read;
    trace->read_count++;
}

WG_PROBE void wg_probe_note_writer(const wg_probe_thread *thread, const wg_probe_region *region,
                                   unsigned site, unsigned bytes)
{
    const wg_probe_launch *launch = thread->launch;
    wg_probe_writer *writer = &launch->trace->writers[region->slot];
    WG_PROBE_STORE(&writer->last, (wg_u64)(launch->number + 1) << 44 | (wg_u64)site << 32 |
                                      wg_probe_number(thread));
    WG_PROBE_STORE(&writer->array, region->array);
    WG_PROBE_ADD(&writer->bytes, bytes);
}

WG_PROBE void wg_probe_note_neighbour(const wg_probe_thread *thread, const wg_probe_region *region,
                                      wg_u64 element)
{
    const wg_probe_launch *launch = thread->launch;
    const wg_probe_writer *writer = wg_probe_followed(launch);
    if (!writer || writer->array != region->array)
        return;
    unsigned rank = (unsigned)writer->last - thread->block * launch->block_threads;
    if (rank >= launch->block_threads)
        return;
    unsigned at = WG_PROBE_ADD(&launch->trace->neighbour_count, 1U);
    if (at < WG_PROBE_NEIGHBOURS)
        launch->trace->neighbours[at] = (unsigned)element * 2 + (rank / 32 == thread->rank / 32);
}

// Call it for every access that may be to global memory.
WG_PROBE void wg_probe_trace_access(const wg_probe_thread *thread, const wg_probe_access *access)
{
    const wg_probe_launch *launch = thread->launch;
    bool keeps = access->verb != WG_PROBE_WRITE && wg_probe_is_followed(thread);
    if (access->verb == WG_PROBE_READ && !keeps)
        return;
    const wg_probe_region *region = wg_probe_find(launch, access->address, access->bytes);
    if (!region)
        return;
    wg_u64 offset = access->address - region->start;
    if (keeps) {
        wg_probe_read read = {
            WG_PROBE_MEMORY, access->site, region->array, access->bytes, offset, 0, {0, 0, 0}};
        wg_probe_keep_read(thread, read);
    }
    if (access->verb == WG_PROBE_READ)
        return;
    for (unsigned done = 0, held = 0; done < access->bytes; done += held) {
        wg_u64 element = wg_probe_element(region, offset + done, access->bytes - done, &held);
        if (launch->task == WG_PROBE_FOLLOW_WRITER)
            wg_probe_note_neighbour(thread, region, element);
        else if (element == launch->element)
            wg_probe_note_writer(thread, region, access->site, held);
    }
}

WG_PROBE void wg_probe_trace_texel(const wg_probe_thread *thread, unsigned site, wg_u64 texture,
                                   wg_u64 index)
{
    wg_probe_read read = {WG_PROBE_TEXEL, site, 0, 0, index, texture, {0, 0, 0}};
    if (wg_probe_is_followed(thread))
        wg_probe_keep_read(thread, read);
}

// As a barrier opens, call it for the followed thread and each of the kernel's shared variables,
// before `phase` counts that barrier.
WG_PROBE void wg_probe_trace_shared(const wg_probe_thread *thread, unsigned site, int variable,
                                    const unsigned char *data, unsigned bytes)
{
    wg_probe_trace *trace = thread->launch->trace;
    unsigned offset = trace->view_bytes_used;
    trace->barrier_count = thread->phase + 1;
    if (trace->view_count == WG_PROBE_VIEWS || bytes > WG_PROBE_VIEW_BYTES - offset)
        return;
    wg_probe_view view = {thread->phase, site, variable, offset, bytes};
    trace->views[trace->view_count++] = view;
    trace->view_bytes_used += bytes;
    for (unsigned i = 0; i < bytes; i++)
        trace->view_bytes[offset + i] = data[i];
}

#endif
