#pragma once

#include "sentences/phrase.h"

/* A row of Add Step. */
typedef struct {
  const char *section; /* NULL for that of the row above */
  PipStepKind kind;
  const char *label, *hint;
  const char *text; /* each {name} is filled in by pip_recipe_follow() */
} PipRecipe;

void pip_recipe_follow(const PipRecipe *recipe, PipRevision *revision, int before);
/* The innermost loop around a place, if it goes on until a condition holds; otherwise NULL. */
const PipOutlineLine *pip_outline_find_open_loop(const PipOutline *outline, int before);
