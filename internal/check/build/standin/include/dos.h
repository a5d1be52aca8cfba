/* Stands in for the dos.h of Turbo C. */
#ifndef STANDIN_DOS_H
#define STANDIN_DOS_H

#ifdef __cplusplus
extern "C" {
#endif
void delay(unsigned milliseconds);
unsigned sleep(unsigned seconds);
#ifdef __cplusplus
}
#endif
static inline void sound(unsigned pitch) {}
static inline void nosound(void) {}

#endif
