// Assembly for MIPS often includes this for the registers' names, which the assembler has built in.
#pragma once
