// Opening and closing a GPU, and the reasons why it may not open.
#include "device/cuda/state.h"

static bool explain_start(cudaError_t code, wg_error *error)
{
    switch (code) {
    case cudaErrorNoDevice:
        return WG_FAIL(error, WG_LACKING, "the NVIDIA driver finds no GPU\n%s",
                       getenv("CUDA_VISIBLE_DEVICES") ? "CUDA_VISIBLE_DEVICES is set: unset it."
                                                      : "See whether nvidia-smi lists one.");
    case cudaErrorSystemDriverMismatch:
    case cudaErrorCompatNotSupportedOnDevice:
        return WG_FAIL(error, WG_LACKING,
                       "the NVIDIA driver's library and kernel module are of different versions\n"
                       "Restart the machine to finish the driver's update.");
    default:
        return WG_FAIL(error, WG_LACKING,
                       "CUDA does not start: %s (CUDA error %d)\nSee whether nvidia-smi works. "
                       "After a suspend, reload the nvidia_uvm module or restart.",
                       cudaGetErrorString(code), (int)code);
    }
}

static bool find_gpu(const wg_driver *driver, int index, wg_error *error)
{
    int count = 0;
    CUresult code = driver->cuInit(0);
    if (code == CUDA_SUCCESS)
        code = driver->cuDeviceGetCount(&count);
    if (code != CUDA_SUCCESS)
        return explain_start((cudaError_t)code, error);
    return (index >= 0 && index < count) ||
           WG_FAIL(error, WG_LACKING, "there is no CUDA device %d: this machine has %d, from 0",
                   index, count);
}

static int attribute(const wg_cuda_device *cuda, CUdevice_attribute which)
{
    int value = 0;
    cuda->driver.cuDeviceGetAttribute(&value, which, cuda->handle);
    return value;
}

static bool describe(wg_cuda_device *cuda, int index, wg_error *error)
{
    wg_device_info *info = &cuda->base.info;
    cuda->driver.cuDeviceGet(&cuda->handle, index);
    *info = (wg_device_info){
        .backend = WG_BACKEND_CUDA,
        .index = index,
        .architecture = attribute(cuda, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) * 10 +
                        attribute(cuda, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
        .processors = attribute(cuda, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
        .max_block_threads = attribute(cuda, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
        .max_shared_bytes =
            (size_t)attribute(cuda, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)};
    for (unsigned axis = 0; axis < 3; axis++) {
        info->max_block[axis] = attribute(cuda, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X + axis);
        info->max_grid[axis] = attribute(cuda, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X + axis);
    }
    cuda->processor_threads = attribute(cuda, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
    cuda->driver.cuDeviceGetName(info->name, sizeof info->name, cuda->handle);

    return info->architecture >= WG_OLDEST_ARCHITECTURE ||
           WG_FAIL(error, WG_LACKING,
                   "the %s (sm_%d) is too old for CUDA %d, which starts at sm_%d\n"
                   "CUDA Toolkit 12 goes back to sm_50: build with that, or use --backend cpu.",
                   info->name, info->architecture, CUDART_VERSION / 1000, WG_OLDEST_ARCHITECTURE);
}

static bool start(wg_cuda_device *cuda, wg_error *error)
{
    wg_device *device = &cuda->base;
    CUresult code = cuda->driver.cuDevicePrimaryCtxRetain(&cuda->context, cuda->handle);
    if (code != CUDA_SUCCESS)
        return WG_FAIL(error, WG_LACKING,
                       "the %s cannot be used: %s (CUDA error %d)\n"
                       "See in nvidia-smi whether another program fills or reserves it.",
                       device->info.name, cudaGetErrorString((cudaError_t)code), (int)code);

    wg_cuda_scope scope = wg_cuda_enter(device);
    bool ok = wg_cuda_check(device, cudaStreamCreateWithFlags(&cuda->chores, cudaStreamNonBlocking),
                            "cudaStreamCreateWithFlags", error) &&
              wg_cuda_load_kernels(cuda, error);
    wg_cuda_leave(scope);
    if (ok)
        cuda->assert_report =
            (wg_assert_report *)wg_cuda_host_alloc(device, sizeof(wg_assert_report), error);
    return cuda->assert_report != NULL;
}

static void close_device(wg_device *device)
{
    wg_cuda_device *cuda = wg_cuda_device_of(device);
    if (cuda->context && !device->lost) {
        wg_cuda_host_release(device, (unsigned char *)cuda->assert_report);
        wg_cuda_scope scope = wg_cuda_enter(device);
        if (cuda->module)
            cuda->driver.cuModuleUnload(cuda->module);
        if (cuda->chores)
            cudaStreamDestroy(cuda->chores);
        wg_cuda_leave(scope);
        cuda->driver.cuDevicePrimaryCtxRelease(cuda->handle);
    }
    pthread_mutex_destroy(&cuda->lock);
    free(cuda);
}

wg_device *wg_cuda_device_open(int index, wg_error *error)
{
    wg_cuda_device *cuda = WG_NEW(wg_cuda_device, 1);
    pthread_mutex_init(&cuda->lock, NULL);
    cuda->base.table = &cuda->table;
    cuda->table.close = close_device;
    wg_cuda_add_memory(&cuda->table);
    wg_cuda_add_streams(&cuda->table);
    wg_cuda_add_textures(&cuda->table);
    wg_cuda_add_kernels(&cuda->table);

    if (wg_driver_load(&cuda->driver, error) && find_gpu(&cuda->driver, index, error) &&
        describe(cuda, index, error) && start(cuda, error))
        return &cuda->base;
    error->status = WG_LACKING;
    close_device(&cuda->base);
    return NULL;
}
