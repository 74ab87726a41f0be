#include "ui/dialogs/export-preview.h"

#include <glib/gi18n.h>

#include "base/number-text.h"
#include "ui/dialogs/style.h"
#include "ui/widgets/shown-text.h"

#define LONGEST_SIDE 1400
#define MAX_TEXT_BYTES 20000

struct _PipExportPreview {
  AdwBin parent_instance;

  GtkStack *stack;
  GtkSpinner *spinner;
  GtkAspectFrame *frame;
  GtkPicture *picture;
  GtkTextBuffer *text;
  GtkLabel *error;
  GtkLabel *size;
  GtkLabel *warnings;

  gboolean ready;
  gboolean drawing;
  gboolean overtaken; /* by an error, so what is being drawn is not to be shown */
  PipExportJob *next;
  GCancellable *cancellable; /* cancelled as the dialog closes */
};

G_DEFINE_FINAL_TYPE(PipExportPreview, pip_export_preview, ADW_TYPE_BIN)

static GParamSpec *ready_property;

static void show_page(PipExportPreview *self, const char *page, const char *size,
                      const char *warnings) {
  gtk_stack_set_visible_child_name(self->stack, page);
  /* Out of sight, it would still ask for every frame. */
  gtk_spinner_stop(self->spinner);
  gtk_label_set_text(self->size, size);
  gtk_label_set_text(self->warnings, PIP_SHOWN(warnings));
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->warnings)), *warnings != '\0');
  self->ready = !g_str_equal(page, "error");
  g_object_notify_by_pspec(G_OBJECT(self), ready_property);
}

void pip_export_preview_show_error(PipExportPreview *self, const char *message) {
  self->overtaken = self->drawing;
  if (self->overtaken)
    g_clear_pointer(&self->next, pip_export_job_free);
  gtk_label_set_text(self->error, PIP_SHOWN(message));
  show_page(self, "error", "", "");
}

static char *describe_size(const PipExportJob *job) {
  g_autofree char *width = pip_format_decimal(job->report.width_mm, 1);
  g_autofree char *height = pip_format_decimal(job->report.height_mm, 1);

  if (job->format != PIP_FORMAT_PNG)
    return g_strdup_printf(_("%s × %s mm"), width, height);
  return g_strdup_printf(_("%s × %s mm, %d × %d pixels"), width, height, job->report.width_pixels,
                         job->report.height_pixels);
}

static void show_picture(PipExportPreview *self, const PipExportJob *job, GdkPaintable *picture) {
  g_autofree char *size = describe_size(job);
  g_autofree char *warnings = g_strjoinv("\n", job->report.warnings);

  gtk_picture_set_paintable(self->picture, picture);
  gtk_aspect_frame_set_ratio(self->frame, gdk_paintable_get_intrinsic_aspect_ratio(picture));
  show_page(self, "picture", size, warnings);
}

static void show_text(PipExportPreview *self, GBytes *contents) {
  gsize length;
  const char *data = g_bytes_get_data(contents, &length);
  g_autofree char *size = g_format_size(length);
  g_autoptr(GString) text = g_string_new_len(data, MIN(length, MAX_TEXT_BYTES));

  if (length > MAX_TEXT_BYTES) {
    const char *last_break = strrchr(text->str, '\n');

    g_string_truncate(text, last_break != NULL ? last_break + 1 - text->str : 0);
    g_string_append(text, "…");
  }
  gtk_text_buffer_set_text(self->text, text->str, -1);
  show_page(self, "text", size, "");
}

/* Takes the surface. */
static GdkTexture *make_texture(cairo_surface_t *surface) {
  int height = cairo_image_surface_get_height(surface);
  gsize stride = cairo_image_surface_get_stride(surface);

  cairo_surface_flush(surface);
  g_autoptr(GBytes) pixels =
      g_bytes_new_with_free_func(cairo_image_surface_get_data(surface), height * stride,
                                 (GDestroyNotify)cairo_surface_destroy, surface);
  return gdk_memory_texture_new(cairo_image_surface_get_width(surface), height, GDK_MEMORY_DEFAULT,
                                pixels, stride);
}

static cairo_surface_t *draw(PipExportJob *job, GError **error) {
  PipPage *page = &job->export.page;

  if (job->folio != NULL)
    return pip_folio_export_to_image(job->folio, LONGEST_SIDE, &job->report, error);
  /* A drawing is sharp whatever the resolution, which only matters to a size in pixels. */
  if (job->format != PIP_FORMAT_PNG && page->width.unit != PIP_UNIT_PIXEL &&
      page->height.unit != PIP_UNIT_PIXEL)
    page->dpi = 600;
  cairo_surface_t *image = pip_export_to_image(&job->export, LONGEST_SIDE, &job->report, error);

  int width = job->report.width_pixels;
  int height = job->report.height_pixels;
  if (job->format != PIP_FORMAT_PNG ||
      (MAX(width, height) <= PIP_MAX_IMAGE_SIDE && (double)width * height <= PIP_MAX_IMAGE_PIXELS))
    return image;
  /* The full size is past the limit, so this is its refusal. */
  cairo_surface_destroy(image);
  return pip_export_to_image(&job->export, 0, &job->report, error);
}

static void draw_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  PipExportJob *job = data;
  GError *error = NULL;

  if (job->format == PIP_FORMAT_CSV) {
    GBytes *contents = pip_export_to_bytes(&job->export, job->format, &job->report, &error);

    if (contents != NULL)
      g_task_return_pointer(task, contents, (GDestroyNotify)g_bytes_unref);
  } else {
    cairo_surface_t *image = draw(job, &error);

    if (image != NULL)
      g_task_return_pointer(task, make_texture(image), g_object_unref);
  }
  if (error != NULL)
    g_task_return_error(task, error);
}

static void show_result(PipExportPreview *self, GTask *task) {
  const PipExportJob *job = g_task_get_task_data(task);
  g_autoptr(GError) error = NULL;
  gpointer made = g_task_propagate_pointer(task, &error);

  if (made == NULL) {
    pip_export_preview_show_error(self, error->message);
  } else if (job->format == PIP_FORMAT_CSV) {
    show_text(self, made);
    g_bytes_unref(made);
  } else {
    show_picture(self, job, made);
    g_object_unref(made);
  }
}

static void drawn_cb(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(PipExportPreview) self = data;

  self->drawing = FALSE;
  if (g_cancellable_is_cancelled(self->cancellable))
    return;
  if (!self->overtaken)
    show_result(self, G_TASK(result));
  self->overtaken = FALSE;
  if (self->next != NULL)
    pip_export_preview_show(self, g_steal_pointer(&self->next));
}

void pip_export_preview_show(PipExportPreview *self, PipExportJob *job) {
  g_clear_pointer(&self->next, pip_export_job_free);
  if (self->drawing) {
    self->next = job;
    return;
  }

  /* Not as the task's source, whose last reference the worker thread might drop. */
  g_autoptr(GTask) task = g_task_new(NULL, self->cancellable, drawn_cb, g_object_ref(self));
  self->drawing = TRUE;
  pip_export_job_run(job, task, draw_in_thread);
}

static void pip_export_preview_get_property(GObject *object, guint id, GValue *value,
                                            GParamSpec *spec) {
  g_value_set_boolean(value, PIP_EXPORT_PREVIEW(object)->ready);
}

static void pip_export_preview_unroot(GtkWidget *widget) {
  g_cancellable_cancel(PIP_EXPORT_PREVIEW(widget)->cancellable);
  GTK_WIDGET_CLASS(pip_export_preview_parent_class)->unroot(widget);
}

static void pip_export_preview_finalize(GObject *object) {
  g_object_unref(PIP_EXPORT_PREVIEW(object)->cancellable);
  g_clear_pointer(&PIP_EXPORT_PREVIEW(object)->next, pip_export_job_free);
  G_OBJECT_CLASS(pip_export_preview_parent_class)->finalize(object);
}

static void pip_export_preview_class_init(PipExportPreviewClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  object_class->get_property = pip_export_preview_get_property;
  object_class->finalize = pip_export_preview_finalize;
  widget_class->unroot = pip_export_preview_unroot;
  ready_property =
      g_param_spec_boolean("ready", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property(object_class, 1, ready_property);

  pip_load_dialog_style();
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/pipsmith/Pipsmith/dialogs/export-preview.ui");
  gtk_widget_class_bind_template_child(widget_class, PipExportPreview, stack);
  gtk_widget_class_bind_template_child(widget_class, PipExportPreview, spinner);
  gtk_widget_class_bind_template_child(widget_class, PipExportPreview, frame);
  gtk_widget_class_bind_template_child(widget_class, PipExportPreview, picture);
  gtk_widget_class_bind_template_child(widget_class, PipExportPreview, text);
  gtk_widget_class_bind_template_child(widget_class, PipExportPreview, error);
  gtk_widget_class_bind_template_child(widget_class, PipExportPreview, size);
  gtk_widget_class_bind_template_child(widget_class, PipExportPreview, warnings);
}

static void pip_export_preview_init(PipExportPreview *self) {
  self->cancellable = g_cancellable_new();
  gtk_widget_init_template(GTK_WIDGET(self));
}
