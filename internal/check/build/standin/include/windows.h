/* Stands in for the part of windows.h that console programs use. */
#ifndef STANDIN_WINDOWS_H
#define STANDIN_WINDOWS_H

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef int BOOL;
typedef char CHAR, TCHAR;
typedef unsigned char BYTE, boolean;
typedef short SHORT;
typedef unsigned short WORD;
typedef unsigned UINT;
typedef long LONG;
typedef unsigned long DWORD;
typedef unsigned long long ULONGLONG;
typedef void *HANDLE, *HWND;
typedef const char *LPCSTR;
typedef struct { WORD wYear, wMonth, wDayOfWeek, wDay, wHour, wMinute, wSecond, wMilliseconds; } SYSTEMTIME;
typedef struct _COORD { SHORT X, Y; } COORD;
typedef struct { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;

#define TRUE 1
#define FALSE 0
#define TEXT(text) text
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define STD_INPUT_HANDLE (-10)
#define STD_OUTPUT_HANDLE (-11)
#define STD_ERROR_HANDLE (-12)
#define CP_UTF8 65001
#define ENABLE_PROCESSED_OUTPUT 1
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 4
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
#define BACKGROUND_BLUE 16
#define BACKGROUND_GREEN 32
#define BACKGROUND_RED 64
#define BACKGROUND_INTENSITY 128

#ifdef __cplusplus
extern "C" {
#endif
void Sleep(DWORD milliseconds);
DWORD GetTickCount(void);
void GetLocalTime(SYSTEMTIME *now);
DWORD GetCurrentProcessId(void);
BOOL SetConsoleCursorPosition(HANDLE console, COORD place);
BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info);
BOOL FillConsoleOutputCharacter(HANDLE console, char c, DWORD length, COORD from, DWORD *written);
#ifdef __cplusplus
}
#endif
#define GetSystemTime GetLocalTime
#define GetTickCount64 GetTickCount
#define FillConsoleOutputCharacterA FillConsoleOutputCharacter
#define ZeroMemory(place, size) memset(place, 0, size)

/* These change only how the console looks or sounds. */
static inline HANDLE GetStdHandle(DWORD which) { return (HANDLE)1; }
static inline BOOL SetConsoleTextAttribute(HANDLE console, WORD colours) { return TRUE; }
static inline BOOL FillConsoleOutputAttribute(HANDLE console, WORD colours, DWORD length, COORD from, DWORD *written) { return TRUE; }
static inline BOOL SetConsoleTitle(const void *title) { return TRUE; }
static inline BOOL SetConsoleOutputCP(UINT page) { return TRUE; }
static inline BOOL SetConsoleCP(UINT page) { return TRUE; }
static inline BOOL GetConsoleMode(HANDLE console, DWORD *mode) { return (*mode = 0) == 0; }
static inline BOOL SetConsoleMode(HANDLE console, DWORD mode) { return TRUE; }
static inline BOOL GetConsoleCursorInfo(HANDLE console, CONSOLE_CURSOR_INFO *info) { return TRUE; }
static inline BOOL SetConsoleCursorInfo(HANDLE console, const CONSOLE_CURSOR_INFO *info) { return TRUE; }
static inline BOOL FlushConsoleInputBuffer(HANDLE console) { return TRUE; }
static inline BOOL Beep(DWORD pitch, DWORD milliseconds) { return TRUE; }
#define SetConsoleTitleA SetConsoleTitle
#define SetConsoleTitleW SetConsoleTitle

#endif
