#pragma once

#include "anydice/expand.h"

struct _PipAdBuiltin {
  const char *signature;
  const char *types;
  PipAdBody body;
  /* Stands in for running the body on every roll, where there is a quicker way; or NULL. */
  PipAdBody on_dice;
};

/* NULL where no built-in function has the signature. */
const PipAdBuiltin *pip_ad_find_builtin(const char *signature);
/* Takes converted arguments. */
PipAdValue pip_ad_call_builtin(PipAdMachine *machine, const PipAdBuiltin *builtin,
                               const PipAdValue *arguments);
