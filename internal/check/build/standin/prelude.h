/*
 * This is read before each source file. It declares what the standard headers of Turbo C, Visual C, MinGW and
 * macOS add to those of Linux. It includes nothing in C, so that it takes no other name from a program.
 */
#ifdef __cplusplus
extern "C" {
#endif
void randomize(void);
void srandomdev(void);
void sranddev(void);
unsigned standin_arc4random(void);
unsigned standin_arc4random_uniform(unsigned limit);
int standin_fpurge(void *file);
int standin_random(int limit);
char *standin_gets(char *line);
char *gets_s(char *line, __SIZE_TYPE__ size);
int flushall(void);
int _flushall(void);
void _sleep(unsigned long milliseconds);
int scanf_s(const char *format, ...);
int fscanf_s(void *file, const char *format, ...);
int sscanf_s(const char *text, const char *format, ...);
int fopen_s(void *place, const char *name, const char *mode);
int strcpy_s(char *to, __SIZE_TYPE__ size, const char *from);
int strcat_s(char *to, __SIZE_TYPE__ size, const char *from);
int strncpy_s(char *to, __SIZE_TYPE__ size, const char *from, __SIZE_TYPE__ most);
int localtime_s(void *fields, const void *when);
char *strupr(char *text);
char *strlwr(char *text);
char *strrev(char *text);
char *itoa(int number, char *text, int base);
int stricmp(const char *a, const char *b);
int strnicmp(const char *a, const char *b, __SIZE_TYPE__ most);
#ifdef __cplusplus
}

/* In C++, Visual C finds the size of an array for itself. */
template <__SIZE_TYPE__ N> char *gets_s(char (&line)[N]) { return gets_s(line, N); }
template <__SIZE_TYPE__ N> int strcpy_s(char (&to)[N], const char *from) { return strcpy_s(to, N, from); }
template <__SIZE_TYPE__ N> int strcat_s(char (&to)[N], const char *from) { return strcat_s(to, N, from); }
template <class... T> int sprintf_s(char *to, const char *format, T... values) { return __builtin_sprintf(to, format, values...); }
template <class... T> int sprintf_s(char *to, __SIZE_TYPE__ size, const char *format, T... values)
{
    return __builtin_snprintf(to, size, format, values...);
}
#else
#define sprintf_s snprintf
#define standin_min(a, b) ((a) < (b) ? (a) : (b))
#define standin_max(a, b) ((a) > (b) ? (a) : (b))
#endif

typedef int errno_t;
#define printf_s printf
#define fprintf_s fprintf
#define strtok_s strtok_r
#define _strupr strupr
#define _strlwr strlwr
#define _strrev strrev
#define _itoa itoa
#define _stricmp stricmp
#define strcmpi stricmp
#define _strcmpi stricmp
#define _strnicmp strnicmp
#define _strdup strdup
#define _getpid getpid
#define _strupr_s(text, ...) strupr(text)
#define _strlwr_s(text, ...) strlwr(text)
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define _TRUNCATE ((__SIZE_TYPE__)-1)
#define STANDIN_RAND_MAX 32767
#define CLK_TCK CLOCKS_PER_SEC
#define __cdecl
#define __int64 long long
