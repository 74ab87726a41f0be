#include "steps/faces.h"
#include "steps/forms.h"
#include "support.h"

static void test_case(const StepsCase *self) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipSteps) steps = pip_steps_parse(self->text, NULL, &error);
  if (case_find(self, "refused")) {
    assert_error_has(error, self->text, case_find(self, "refused"));
    return;
  }
  g_assert_no_error(error);
  g_autofree char *printed = pip_steps_print(steps);
  g_assert_cmpstr(printed, ==, self->text);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add_case_tests("/steps/parse/case", test_case);
  return g_test_run();
}
