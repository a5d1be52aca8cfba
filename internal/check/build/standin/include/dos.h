/* Stands in for the dos.h of Turbo C. */
#ifndef STANDIN_DOS_H
#define STANDIN_DOS_H

struct time { unsigned char ti_min, ti_hour, ti_hund, ti_sec; };

#ifdef __cplusplus
extern "C" {
#endif
void gettime(struct time *now);
void delay(unsigned milliseconds);
unsigned sleep(unsigned seconds);
#ifdef __cplusplus
}
#endif
static inline void sound(unsigned pitch) {}
static inline void nosound(void) {}

#endif
