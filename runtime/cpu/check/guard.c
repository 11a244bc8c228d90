// -fsanitize=kernel: host code may not touch device memory. So an allocation's pages are closed, except from
// when the device first uses it until the device is idle.
#include "runtime/cpu/check/check.h"

#include <sys/mman.h>
#include <unistd.h>

// Each guard costs two of a process's 65,530 mappings.
enum { MAX_GUARDS = 8192 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Shadow *opened;
static unsigned guard_count, commands_running;
static atomic_uint closings;

size_t minicc_check_page_size(void) { return (size_t)sysconf(_SC_PAGESIZE); }

static void set_open(Shadow *shadow, bool is_open) {
    if (mprotect((void *)shadow->extent.start, round_up(shadow->extent.size, minicc_check_page_size()),
                 is_open ? PROT_READ | PROT_WRITE : PROT_NONE) == 0)
        shadow->is_open = is_open;
}

void minicc_guard_add(Shadow *shadow) {
    minicc_install_fault_handler();
    pthread_mutex_lock(&lock);
    if (guard_count < MAX_GUARDS) set_open(shadow, false);
    shadow->is_guarded = !shadow->is_open;
    guard_count += shadow->is_guarded;
    pthread_mutex_unlock(&lock);
}

void minicc_guard_remove(Shadow *shadow) {
    if (!shadow->is_guarded) return;
    pthread_mutex_lock(&lock);
    Shadow **link = &opened;
    while (*link && *link != shadow) link = &(*link)->next_opened;
    if (*link) *link = shadow->next_opened;
    set_open(shadow, true);
    guard_count--;
    pthread_mutex_unlock(&lock);
}

void minicc_guard_open(Shadow *shadow) {
    if (shadow->is_open) return;
    pthread_mutex_lock(&lock);
    if (!shadow->is_open) {
        set_open(shadow, true);
        if (shadow->is_open) {
            shadow->next_opened = opened;
            opened = shadow;
        }
    }
    pthread_mutex_unlock(&lock);
}

void minicc_check_begin_command(void) {
    pthread_mutex_lock(&lock);
    commands_running++;
    pthread_mutex_unlock(&lock);
}

void minicc_check_end_command(void) {
    pthread_mutex_lock(&lock);
    if (--commands_running == 0) {
        for (; opened; opened = opened->next_opened) set_open(opened, false);
        closings++;
    }
    pthread_mutex_unlock(&lock);
}

// A kernel that faults here is in code that isn't checked, such as a texture fetch or another file's kernel.
bool minicc_check_admit_kernel(const void *address) {
    static _Thread_local struct {
        const void *address;
        unsigned closings;
    } last;
    Shadow *shadow = minicc_shadow_at(address);
    // The same fault again has another cause.
    if (!shadow || !shadow->is_guarded || (last.address == address && last.closings == closings))
        return false;
    last.address = address;
    last.closings = closings;
    shadow->is_trusted = true;
    minicc_guard_open(shadow);
    return true;
}

void minicc_check_explain_host_fault(const void *address) {
    const Shadow *shadow = minicc_shadow_at(address);
    if (shadow && shadow->is_guarded)
        minicc_report("host code touches device memory, at offset %td of an allocation of %lu bytes",
                      (const char *)address - shadow->extent.start, shadow->extent.size);
}
