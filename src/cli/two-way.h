#pragma once

#include "cli/sources.h"

/* Prints two results of each roll against each other, as --result and --against name them. */
PipExit pip_print_two_way(PipSources *sources);
