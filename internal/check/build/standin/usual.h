/* The headers that other C++ libraries include for a program, so that it may have left them out. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef STANDIN_ALL_USUAL
#include <algorithm>
#include <climits>
#include <cmath>
#include <limits>
#include <string>
#endif
