/*
 * What the C libraries of Turbo C, Visual C, MinGW and macOS have, and Linux lacks. This is the file that is
 * compiled, and it takes in the other two.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <stdio_ext.h>
#define fpurge __fpurge
#endif
#include "prelude.h"

#define WEAK __attribute__((weak))

/* Tells the marker that a call has had the effect that it has on Windows. See calls.go. */
static void report_call(const char *name)
{
    char path[FILENAME_MAX];
    struct stat info;
    int saved = errno;
    const char *folder = getenv("BOMBS_CHECK_CALLS");
    if (folder == NULL) return;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (stat(path, &info) == 0 && info.st_size == 0) {
        int file = open(path, O_WRONLY);
        write(file, "\n", 1);
        close(file);
    }
    errno = saved;
}

static void discard_input(void)
{
#ifdef __GLIBC__
    if (stdin->_IO_read_ptr == stdin->_IO_read_end) return;
#endif
    report_call("fflush");
    fpurge(stdin);
}

#include "clock.c"
#include "console.c"

/* On Windows, these throw away the rest of the line that was typed. */
WEAK int fflush(FILE *file)
{
    static int (*real_fflush)(FILE *);
    if (real_fflush == NULL) real_fflush = (int (*)(FILE *))dlsym(RTLD_NEXT, "fflush");
    if (file != stdin) return real_fflush(file);
    discard_input();
    return 0;
}

WEAK void rewind(FILE *file)
{
    if (file == stdin) discard_input();
    else fseek(file, 0, SEEK_SET);
    clearerr(file);
}

/* Programs for DOS and Windows rely on its range. */
WEAK int rand(void)
{
    static int (*real_rand)(void);
    if (real_rand == NULL) real_rand = (int (*)(void))dlsym(RTLD_NEXT, "rand");
    return real_rand() & STANDIN_RAND_MAX;
}

/* A program that is refused memory would go on to crash or to hang, with nothing to say why. */
#ifdef __GLIBC__
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);

static void *granted(void *memory, size_t size)
{
    static const char message[] = "\nout of memory\n";
    if (memory == NULL && size > 0) _exit(write(2, message, sizeof message - 1));
    return memory;
}

WEAK void *malloc(size_t size) { return granted(__libc_malloc(size), size); }
WEAK void *calloc(size_t count, size_t size) { return granted(__libc_calloc(count, size), count * size); }
WEAK void *realloc(void *old, size_t size) { return granted(__libc_realloc(old, size), size); }
#endif

/* The real ones lead to the teacher's home and to /tmp, where a program may not write. */
WEAK struct passwd *getpwuid(uid_t user)
{
    static struct passwd own;
    own.pw_uid = user;
    own.pw_name = own.pw_gecos = getenv("USER");
    own.pw_dir = getenv("HOME");
    own.pw_passwd = own.pw_shell = "";
    return &own;
}

/* The real one gives NULL where nobody has logged in. */
WEAK char *getlogin(void) { return getenv("USER"); }

WEAK FILE *tmpfile(void)
{
    char name[FILENAME_MAX];
    snprintf(name, sizeof name, "%s/file-XXXXXX", getenv("TMPDIR"));
    return fdopen(mkstemp(name), "w+");
}

WEAK int flushall(void) { return fflush(stdin) + fflush(stdout); }
WEAK int _flushall(void) { return flushall(); }

WEAK char *gets_s(char *line, size_t size)
{
    size_t length = 0;
    int c = getchar();
    if (c == EOF) return NULL;
    for (; c != '\n' && c != EOF; c = getchar())
        if (length + 1 < size) line[length++] = c;
    line[length] = '\0';
    return line;
}

WEAK char *standin_gets(char *line) { return gets_s(line, (size_t)-1); }
WEAK int standin_random(int limit) { return limit > 0 ? rand() % limit : 0; }
WEAK DWORD GetCurrentProcessId(void) { return getpid(); }
WEAK int standin_fpurge(void *file) { return fflush(file); }

WEAK unsigned standin_arc4random(void)
{
    unsigned number = 0;
    FILE *source = fopen("/dev/urandom", "rb");
    setbuf(source, NULL);
    fread(&number, sizeof number, 1, source);
    fclose(source);
    return number;
}

WEAK unsigned standin_arc4random_uniform(unsigned limit) { return limit > 0 ? standin_arc4random() % limit : 0; }
WEAK void srandomdev(void) { srandom(standin_arc4random()); }
WEAK void sranddev(void) { srand(standin_arc4random()); }

/* A function that ends in _s is given a size after each place for %c, %s or %[. This leaves those out. */
enum { MOST_PLACES = 12 };
static void find_places(const char *format, va_list values, void **places)
{
    int count = 0;
    while ((format = strchr(format, '%')) != NULL && format[1] != '\0' && count < MOST_PLACES) {
        int stored = format[1] != '%' && format[1] != '*';
        format += 1 + strspn(format + 1, "*0123456789hlLzjt");
        if (stored) places[count++] = va_arg(values, void *);
        if (stored && strchr("cs[", *format)) (void)va_arg(values, unsigned);
        if (*format != '\0') format++;
    }
}

#define SCAN(scan, from) \
    void *p[MOST_PLACES] = {0}; \
    va_list values; \
    va_start(values, format); \
    find_places(format, values, p); \
    va_end(values); \
    return scan(from, format, p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10], p[11])

WEAK int scanf_s(const char *format, ...) { SCAN(fscanf, stdin); }
WEAK int fscanf_s(void *file, const char *format, ...) { SCAN(fscanf, file); }
WEAK int sscanf_s(const char *text, const char *format, ...) { SCAN(sscanf, text); }

WEAK int fopen_s(void *place, const char *name, const char *mode)
{
    FILE **file = place;
    *file = fopen(name, mode);
    return *file == NULL ? errno : 0;
}

WEAK int strcpy_s(char *to, size_t size, const char *from) { return snprintf(to, size, "%s", from) < 0; }
WEAK int strcat_s(char *to, size_t size, const char *from) { return strcpy_s(to + strlen(to), size - strlen(to), from); }
WEAK int strncpy_s(char *to, size_t size, const char *from, size_t most) { return snprintf(to, size, "%.*s", (int)most, from) < 0; }
WEAK int localtime_s(void *fields, const void *when) { return localtime_r(when, fields) == NULL; }

WEAK char *strupr(char *text)
{
    char *at;
    for (at = text; *at != '\0'; at++) *at = toupper((unsigned char)*at);
    return text;
}

WEAK char *strlwr(char *text)
{
    char *at;
    for (at = text; *at != '\0'; at++) *at = tolower((unsigned char)*at);
    return text;
}

WEAK char *strrev(char *text)
{
    size_t at, length = strlen(text);
    for (at = 0; at < length / 2; at++) {
        char c = text[at];
        text[at] = text[length - 1 - at];
        text[length - 1 - at] = c;
    }
    return text;
}

WEAK char *itoa(int number, char *text, int base)
{
    unsigned rest = number < 0 && base == 10 ? -(unsigned)number : (unsigned)number;
    char *at = text;
    do *at++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base]; while ((rest /= base) != 0);
    if (number < 0 && base == 10) *at++ = '-';
    *at = '\0';
    return strrev(text);
}

WEAK int stricmp(const char *a, const char *b) { return strcasecmp(a, b); }
WEAK int strnicmp(const char *a, const char *b, size_t most) { return strncasecmp(a, b, most); }
