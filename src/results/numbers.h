#pragma once

#include <glib.h>

/* Numbers for people, with the locale's decimal mark. */

/* At most that many decimals, without trailing zeros. What is not 0 never reads as 0. */
char *pip_format_decimal(double value, int decimals);
/* A share from 0 to 1 that the user chose, such as an interval's width: "95%", "2.5%". */
char *pip_format_share(double share);
