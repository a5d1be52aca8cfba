/* Stands in for the conio.h of DOS and Windows. It lacks gettext and movetext, which read the screen. */
#ifndef STANDIN_CONIO_H
#define STANDIN_CONIO_H

struct text_info {
    unsigned char winleft, wintop, winright, winbottom, attribute, normattr, currmode, screenheight, screenwidth, curx, cury;
};

#ifdef __cplusplus
extern "C" {
#endif
int getch(void);
int getche(void);
int kbhit(void);
int putch(int c);
int _getch(void);
int _getche(void);
int _kbhit(void);
int _putch(int c);
int cputs(const char *text);
int cprintf(const char *format, ...);
void clrscr(void);
void clreol(void);
void delline(void);
void gotoxy(int x, int y);
int wherex(void);
int wherey(void);
int ungetch(int key);
char *cgets(char *buffer);
char *getpass(const char *prompt);
void insline(void);
void window(int left, int top, int right, int bottom);
int puttext(int left, int top, int right, int bottom, void *cells);
void gettextinfo(struct text_info *info);
#ifdef __cplusplus
}
#endif
#define _cputs cputs
#define _cprintf cprintf
#define _cgets cgets
#define _ungetch ungetch
#define cscanf scanf
#define _cscanf scanf

/* These change only how the screen looks. */
static inline void textcolor(int colour) {}
static inline void textbackground(int colour) {}
static inline void textattr(int colours) {}
static inline void textmode(int mode) {}
static inline void highvideo(void) {}
static inline void lowvideo(void) {}
static inline void normvideo(void) {}
static inline void _setcursortype(int shape) {}
enum { _NOCURSOR, _SOLIDCURSOR, _NORMALCURSOR };
enum { LASTMODE = -1, BW40, C40, BW80, C80, MONO = 7, C4350 = 64 };
static int _wscroll, directvideo;

/* Only Turbo C names the colours. Programs for other compilers often name their own. */
#ifdef STANDIN_COLOURS
enum COLORS {
    BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, LIGHTGRAY,
    DARKGRAY, LIGHTBLUE, LIGHTGREEN, LIGHTCYAN, LIGHTRED, LIGHTMAGENTA, YELLOW, WHITE, BLINK = 128
};
#endif

#endif
