#include "results/chart-result.h"
#include "study/file.h"

#define SECONDS 0.02

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

/* Whatever opens must save, open again as the same study, and evaluate or say why not. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipStudy) study = pip_study_parse((const char *)data, (gssize)size, &error);
  if (!study) {
    g_assert(error && g_utf8_validate(error->message, -1, NULL));
    return 0;
  }
  g_autofree char *saved = pip_study_serialize(study);
  g_autoptr(PipStudy) reopened = pip_study_parse(saved, -1, &error);
  g_assert_no_error(error);
  g_autofree char *saved_again = pip_study_serialize(reopened);
  g_assert_cmpstr(saved_again, ==, saved);

  pip_study_check(study, NULL);
  PipChart *chart = pip_study_get_chart(study, size % pip_study_get_n_charts(study));
  g_autoptr(PipChartResult) result =
      pip_chart_evaluate(chart, &(PipEffort){.time_limit = SECONDS}, NULL, NULL);
  if (result)
    g_free(pip_chart_result_describe(result));
  return 0;
}
