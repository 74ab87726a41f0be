#pragma once

#include "cli/export-options.h"
#include "cli/sources.h"
#include "results/effort.h"

/* `export --sheet`: the study's figures on one page. */
PipExit pip_export_folio(const PipExportOptions *options, PipSources *sources, PipStudy *study,
                         const PipEffort *effort);
/* Checks the options that go with --sheet, and those that do not. */
gboolean pip_check_folio_options(const PipExportOptions *options, GError **error);
