// Takes the place of the C library's. Memory that a module has just gained is zero already, and the
// host gives it real pages only once it is written. Most of a console's megabytes never are.
#include <stdckdint.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the library's are reserved.
void *calloc(size_t count, size_t each) {
    size_t size;
    if (ckd_mul(&size, count, each)) return nullptr;
    const uintptr_t unused = (uintptr_t)sbrk(0);
    void *block = malloc(size);
    if (!block || (uintptr_t)block >= unused) return block;
    const size_t used = unused - (uintptr_t)block;
    return memset(block, 0, size < used ? size : used);
}
