#pragma once

#include <glib.h>

/* Numbers for people, with the locale's decimal mark. */

/* With a true minus sign. Grouping starts at five digits. */
char *pip_format_whole(gint64 value);
char *pip_format_grouped(gint64 value);
/* "7/18", or "3" over 1; NULL over 0, which stands for a fraction that is not known. */
char *pip_format_fraction(gint64 numerator, gint64 denominator);
/* At most that many decimals, without trailing zeros. What is not 0 never reads as 0. */
char *pip_format_decimal(double value, int decimals);
/* Just that many decimals of a number that is not negative, grouped, with halves rounded up. */
char *pip_format_fixed(double size, int decimals);
char *pip_add_percent_sign(const char *number);
/* A share from 0 to 1 that the user chose, such as an interval's width: "95%", "2.5%". */
char *pip_format_share(double share);
/* "38.89%". Within `margin` last digits of an end that it is not at: "<0.01%" or ">99.99%". */
char *pip_format_chance(double chance, double complement, int decimals, double margin);
/* The same without the percent sign. */
char *pip_format_bare_chance(double chance, double complement, int decimals, double margin);

/* For programs, the same in every locale. */

/* The fewest digits that read back exactly; "inf" or "-inf"; empty for NAN. */
char *pip_format_exact(double value);
/* With the hyphen as its minus sign. */
char *pip_plain_minus(const char *text);
/* A number as it was typed or pasted, with plain dashes and spaces, and no space around it. */
char *pip_tidy_number(const char *text);
