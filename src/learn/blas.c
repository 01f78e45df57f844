#include "learn/blas.h"

#include <cblas.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/library.h"
#include "base/machine.h"
#include "base/memory.h"

/* It maps 165 MiB, and a search may take half of what there was before. */
#define LEAST_ADDRESS_SPACE ((size_t)384 << 20)

struct sunder_blas {
    __typeof__(cblas_sgemm) *sgemm;
    char **environment; /* kept, as another thread may still be reading it */
};

static sunder_library library = {.file = "libopenblas.so.0",
                                 .need = "models need OpenBLAS (in Debian, libopenblas0)"};
static sunder_blas loaded;

/* OpenBLAS goes by the processor's model, and can only guess at one that is newer than itself. This
 * goes by the instructions on offer. NULL leaves the choice to it, or to the user. */
static char *kernel_setting(void)
{
#ifdef __x86_64__
    if (getenv("OPENBLAS_CORETYPE"))
        return NULL;
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        return "OPENBLAS_CORETYPE=SkylakeX";
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return "OPENBLAS_CORETYPE=Haswell";
#endif
    return NULL;
}

/* OpenBLAS maps its buffer at the first large product, and tries for ever if that is refused. */
static void claim_buffer(void)
{
    const uint32_t side = 128;
    const size_t area = (size_t)side * side;
    float *zeros = SUNDER_NEW(float, 2 * area);
    const sunder_factor factor = {.values = zeros, .columns = side};
    sunder_blas_multiply(&loaded, zeros + area, factor, factor, side, side, side);
    free(zeros);
}

/* It reads its settings from the environment as it loads. It is shown a copy, because setenv would
 * outlast the call and is unsafe beside other threads. Ranks are the parallelism, so one thread. */
static void load(void)
{
    const size_t space = sunder_address_space_left();
    if (space < LEAST_ADDRESS_SPACE) {
        sunder_fail(&library.failure, "models need %zu MiB of address space; raise ulimit -v",
                    LEAST_ADDRESS_SPACE >> 20);
        return;
    }
    char **const original = environ;
    size_t count = 0;
    while (original && original[count])
        count++;
    loaded.environment = SUNDER_NEW(char *, count + 3);
    loaded.environment[0] = "OPENBLAS_NUM_THREADS=1";
    for (size_t i = 0; i < count; i++)
        loaded.environment[i + 1] = original[i];
    loaded.environment[count + 1] = kernel_setting();

    environ = loaded.environment;
    sunder_library_open(&library);
    environ = original;
    loaded.sgemm = sunder_library_find(&library, "cblas_sgemm");
    if (loaded.sgemm && space < SIZE_MAX)
        claim_buffer();
}

const sunder_blas *sunder_blas_load(sunder_error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return sunder_library_check(&library, error) ? &loaded : NULL;
}

void sunder_blas_multiply(const sunder_blas *blas, float *sum, sunder_factor a, sunder_factor b,
                          uint32_t rows, uint32_t inner, uint32_t columns)
{
    if (rows == 0 || inner == 0 || columns == 0)
        return;
    blas->sgemm(CblasRowMajor, a.transposed ? CblasTrans : CblasNoTrans,
                b.transposed ? CblasTrans : CblasNoTrans, (int)rows, (int)columns, (int)inner, 1,
                a.values, (int)a.columns, b.values, (int)b.columns, 1, sum, (int)columns);
}
