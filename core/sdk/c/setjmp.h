#pragma once

typedef int jmp_buf[3];

int setjmp(jmp_buf place);
_Noreturn void longjmp(jmp_buf place, int value);
