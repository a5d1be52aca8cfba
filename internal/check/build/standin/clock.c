/*
 * A clock that a program need not wait for, and that reads the same in every run. It starts from the second that
 * BOMBS_CHECK_CLOCK names. A sleep only moves it on, and so does reading it, faster once a loop is waiting for it.
 * Without that variable, this is the real clock.
 */
#include <time.h>
#define gettimeofday declared_otherwise /* its second parameter differs between systems */
#include <sys/time.h>
#undef gettimeofday
#include "include/dos.h"
#include "include/windows.h"

enum { THOUSAND = 1000, MILLION = 1000000 };

static long long skipped; /* in microseconds, like all the times here */

static long long real_time(clockid_t id)
{
    static int (*real_gettime)(clockid_t, struct timespec *);
    struct timespec now = {0, 0};
    if (real_gettime == NULL) real_gettime = (int (*)(clockid_t, struct timespec *))dlsym(RTLD_NEXT, "clock_gettime");
    real_gettime(id, &now);
    return (long long)now.tv_sec * MILLION + now.tv_nsec / THOUSAND;
}

static const char *start_second(void) { return getenv("BOMBS_CHECK_CLOCK"); }

static long long passed(void) { return real_time(CLOCK_MONOTONIC) + skipped; }

static long long read_clock(clockid_t id)
{
    enum { FREE_READS = 1000, SCATTER = 7919 };
    static long long reads;
    long long second;
    if (start_second() == NULL) return real_time(id);
    second = atoll(start_second());
    skipped += reads++ < FREE_READS ? 1 : THOUSAND;
    if (id == CLOCK_PROCESS_CPUTIME_ID) return second % THOUSAND + skipped;
    return second * MILLION + second * SCATTER % (MILLION / 2) + skipped;
}

static int wait_for(long long microseconds)
{
    int (*real_sleep)(const struct timespec *, struct timespec *);
    struct timespec span;
    fflush(stdout);
    if (start_second() != NULL) {
        skipped += microseconds;
        return 0;
    }
    real_sleep = (int (*)(const struct timespec *, struct timespec *))dlsym(RTLD_NEXT, "nanosleep");
    span.tv_sec = microseconds / MILLION;
    span.tv_nsec = microseconds % MILLION * THOUSAND;
    return real_sleep(&span, NULL);
}

WEAK int clock_gettime(clockid_t id, struct timespec *now)
{
    long long microseconds = read_clock(id);
    now->tv_sec = microseconds / MILLION;
    now->tv_nsec = microseconds % MILLION * THOUSAND;
    return 0;
}

WEAK int gettimeofday(struct timeval *now, void *zone)
{
    long long microseconds = read_clock(CLOCK_REALTIME);
    now->tv_sec = microseconds / MILLION;
    now->tv_usec = microseconds % MILLION;
    return 0;
}

WEAK time_t time(time_t *copy)
{
    time_t now = read_clock(CLOCK_REALTIME) / MILLION;
    if (copy != NULL) *copy = now;
    return now;
}

WEAK void GetLocalTime(SYSTEMTIME *now)
{
    long long microseconds = read_clock(CLOCK_REALTIME);
    time_t seconds = microseconds / MILLION;
    struct tm *t = gmtime(&seconds);
    SYSTEMTIME fields = {1900 + t->tm_year, 1 + t->tm_mon, t->tm_wday, t->tm_mday, t->tm_hour, t->tm_min, t->tm_sec};
    *now = fields;
    now->wMilliseconds = microseconds % MILLION / THOUSAND;
}

WEAK void gettime(struct time *now)
{
    SYSTEMTIME fields;
    GetLocalTime(&fields);
    now->ti_hour = fields.wHour;
    now->ti_min = fields.wMinute;
    now->ti_sec = fields.wSecond;
    now->ti_hund = fields.wMilliseconds / 10;
}

WEAK clock_t clock(void) { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }
WEAK unsigned long GetTickCount(void) { return read_clock(CLOCK_REALTIME) / THOUSAND % 0x7fffffff; }
WEAK void randomize(void) { srand(time(NULL)); }

WEAK int nanosleep(const struct timespec *span, struct timespec *left)
{
    return wait_for((long long)span->tv_sec * MILLION + (span->tv_nsec + THOUSAND - 1) / THOUSAND);
}

WEAK unsigned sleep(unsigned seconds) { return wait_for((long long)seconds * MILLION); }
WEAK int usleep(useconds_t microseconds) { return wait_for(microseconds); }
WEAK void delay(unsigned milliseconds) { wait_for((long long)milliseconds * THOUSAND); }
WEAK void Sleep(unsigned long milliseconds) { delay(milliseconds); }
WEAK void _sleep(unsigned long milliseconds) { delay(milliseconds); }
