#pragma once

/* The limits that only AnyDice programs can meet. docs/limits.md states them for users. */

#define PIP_MAX_SCRIPT_OUTPUTS 10000
#define PIP_MAX_SCRIPT_NAME_BYTES (16 << 20)
#define PIP_MAX_SCRIPT_SEQUENCE 10000000
/* Calls in progress at once, whatever "maximum function depth" a program asks for. */
#define PIP_MAX_SCRIPT_CALL_DEPTH 1000
/* Runs of a function's body for one call: minutes of work even where the body is trivial. */
#define PIP_MAX_SCRIPT_RUNS 10000000000LL
