/* Stands in for the headers that Visual Studio puts in a new project, and for process.h. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#define _tmain main
#define _TCHAR char
#define _T(text) text
