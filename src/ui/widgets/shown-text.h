#pragma once

#include <gtk/gtk.h>

/* Text that may hold a user's goes through one of these macros on its way to a widget. The time to
 * wrap a word grows with the square of its length, and what is not wrapped widens its window.
 *
 * What is too long loses its middle to an ellipsis. The result is NULL for NULL, and lasts as long
 * as both the text and the enclosing block. */

/* In characters. A word is what a line cannot break in. */
#define PIP_MAX_SHOWN_WORD 40
#define PIP_MAX_SHOWN_NAME 80
#define PIP_MAX_SHOWN_TEXT 2000

/* For descriptions, messages and whatever else may take several lines. */
#define PIP_SHOWN(text) PIP_SHOWN_WITHIN(text, PIP_MAX_SHOWN_TEXT)
/* For titles, menu items and whatever else has a line or two. */
#define PIP_SHOWN_NAME(text) PIP_SHOWN_WITHIN(text, PIP_MAX_SHOWN_NAME)

#define PIP_SHOWN_WITHIN(text, limit) pip_shorten_text(text, limit, (char[4 * (limit) + 1]){0})
const char *pip_shorten_text(const char *text, int limit, char *buffer);

/* PIP_SHOWN_NAME() of a string expression, which it takes. */
GtkExpression *pip_shown_name_expression_new(GtkExpression *text);

/* What is edited must stay whole. So a view that wraps stops wrapping, and scrolls sideways, while
 * it holds a line longer than this. Its scrolled window must allow that. */
#define PIP_MAX_WRAPPED_LINE 5000
void pip_text_view_limit_wrapping(GtkTextView *view);
