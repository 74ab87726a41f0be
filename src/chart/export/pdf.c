/* cairo writes every colour as RGB, and a press makes RGB black of four inks. So a grey PDF is
 * rewritten, object by object, with the operators and colour spaces of DeviceGray. */

#include "chart/export/pdf.h"

#include <cairo-pdf.h>
#include <gio/gio.h>

#include "chart/export/surface.h"
#include "chart/layout/markup.h"

#define STREAM_START ">>\nstream\n"
#define XREF_ENTRY_LENGTH 20
#define NUMBER "([0-9.]++)\\s++"

static gboolean refuse(GError **error) {
  return pip_check_drawing(CAIRO_STATUS_INVALID_FORMAT, error);
}

/* Takes the converter. */
static GBytes *convert(gpointer converter, const char *data, gsize length, GError **error) {
  g_autoptr(GInputStream) source = g_memory_input_stream_new_from_data(data, (gssize)length, NULL);
  g_autoptr(GInputStream) converted = g_converter_input_stream_new(source, converter);
  g_autoptr(GOutputStream) sink = g_memory_output_stream_new_resizable();
  g_object_unref(converter);
  if (g_output_stream_splice(sink, converted, G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, NULL, error) < 0)
    return NULL;
  return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(sink));
}

static gboolean write_grey_cb(const GMatchInfo *match, GString *result, gpointer data) {
  static const double weights[] = {0.3, 0.59, 0.11};
  double level = 0;
  for (int i = 0; i < 3; i++) {
    g_autofree char *number = g_match_info_fetch(match, i + 1);
    level += weights[i] * g_ascii_strtod(number, NULL);
  }
  g_autofree char *name = g_match_info_fetch(match, 4);
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_append_printf(result, "%s %c", g_ascii_formatd(text, sizeof text, "%.4f", level),
                         name[1]);
  return FALSE;
}

/* From "0 0 0 rg" to "0 g", in a deflated stream of operators. */
static GBytes *recolour(const char *data, gsize length, GError **error) {
  /* What stands in brackets is the user's text. */
  g_autoptr(GRegex) colour = g_regex_new(
      "\\((?:\\\\.|[^\\\\)])*+\\)(*SKIP)(*FAIL)|(?<!\\S)" NUMBER NUMBER NUMBER "(rg|RG)(?!\\S)",
      G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_OPTIMIZE, 0, NULL);
  g_autoptr(GBytes) plain =
      convert(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB), data, length, error);
  if (!plain)
    return NULL;
  gsize size = 0;
  const char *operators = g_bytes_get_data(plain, &size);
  g_autofree char *grey = g_regex_replace_eval(colour, size ? operators : "", (gssize)size, 0, 0,
                                               write_grey_cb, NULL, error);
  return grey ? convert(g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1), grey,
                        strlen(grey), error)
              : NULL;
}

static char *replace(const char *pattern, const char *text, const char *replacement) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
  return g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
}

static gboolean matches(const char *pattern, const char *text) {
  return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* The page's operators are the first stream, and a form has more. */
static gboolean rewrite_object(GString *out, const char *object, gsize length,
                               gboolean *has_contents, GError **error) {
  const char *stream = memmem(object, length, STREAM_START, strlen(STREAM_START));
  gsize head_length = stream ? (gsize)(stream - object) + strlen(STREAM_START) : length;
  g_autofree char *original = g_strndup(object, head_length);
  if (!stream && !matches("^\\d+ 0 obj\\s+<< /Type /Page\\b", original)) {
    g_string_append_len(out, object, (gssize)length);
    return TRUE;
  }

  g_autofree char *head = replace("/CS /DeviceRGB", original, "/CS /DeviceGray");
  if (strstr(head, "/DeviceRGB"))
    return refuse(error);
  if (!stream || (*has_contents && !strstr(head, "/Subtype /Form"))) {
    g_string_append(out, head);
    g_string_append_len(out, object + head_length, (gssize)(length - head_length));
    return TRUE;
  }

  *has_contents |= !strstr(head, "/Subtype /Form");
  g_autoptr(GBytes) grey = recolour(object + head_length, length - head_length, error);
  if (!grey)
    return FALSE;
  g_autofree char *size = g_strdup_printf("/Length %zu", g_bytes_get_size(grey));
  g_autofree char *sized = replace("/Length \\d+( 0 R)?", head, size);
  g_string_append(out, sized);
  g_string_append_len(out, g_bytes_get_data(grey, NULL), (gssize)g_bytes_get_size(grey));
  g_string_append(out, "\nendstream\nendobj\n");
  return TRUE;
}

/* An object in use: where it starts, and its line in the table of cross-references. */
typedef struct {
  gsize offset;
  char *entry;
} Object;

static int compare_objects(gconstpointer a, gconstpointer b) {
  gsize ours = ((const Object *)a)->offset;
  gsize theirs = ((const Object *)b)->offset;
  return (ours > theirs) - (ours < theirs);
}

/* In the order of the file. The table reads "xref", "0 COUNT", and a line for each. */
static GArray *list_objects(char *table) {
  GArray *objects = g_array_new(FALSE, FALSE, sizeof(Object));
  char *entry = NULL;
  guint64 count = g_ascii_strtoull(table + strlen("xref\n0 "), &entry, 10);
  for (entry++; count-- > 0; entry += XREF_ENTRY_LENGTH)
    if (entry[XREF_ENTRY_LENGTH - 3] == 'n')
      g_array_append_vals(objects, &(Object){g_ascii_strtoull(entry, NULL, 10), entry}, 1);
  g_array_sort(objects, compare_objects);
  return objects;
}

static GBytes *make_grey(const GString *pdf, GError **error) {
  const char *last_lines = strstr(pdf->str + pdf->len - MIN(pdf->len, 40), "startxref\n");
  gsize end = last_lines ? g_ascii_strtoull(last_lines + strlen("startxref\n"), NULL, 10) : 0;
  if (!last_lines || end >= pdf->len || !g_str_has_prefix(pdf->str + end, "xref\n0 ")) {
    refuse(error);
    return NULL;
  }

  g_autofree char *table = g_strndup(pdf->str + end, last_lines - (pdf->str + end));
  g_autoptr(GArray) list = list_objects(table);
  const Object *objects = &g_array_index(list, Object, 0);
  g_autoptr(GString) out = g_string_new_len(pdf->str, (gssize)objects[0].offset);
  gboolean has_contents = FALSE;
  for (guint i = 0; i < list->len; i++) {
    gsize next = i + 1 < list->len ? objects[i + 1].offset : end;
    g_autofree char *offset = g_strdup_printf("%010zu", out->len);
    memcpy(objects[i].entry, offset, 10);
    if (!rewrite_object(out, pdf->str + objects[i].offset, next - objects[i].offset, &has_contents,
                        error))
      return NULL;
  }
  g_string_append_printf(out, "%sstartxref\n%zu\n%%%%EOF\n", table, out->len);
  return g_string_free_to_bytes(g_steal_pointer(&out));
}

GBytes *pip_pdf_make(double width, double height, const char *title, gboolean grey,
                     PipDrawPage draw, gconstpointer data, GError **error) {
  g_autoptr(GString) pdf = g_string_new(NULL);
  g_autofree char *plain_title = pip_markup_clean(title);
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream(pip_surface_append, pdf, width, height);
  /* Later versions pack their objects into streams. */
  if (grey)
    cairo_pdf_surface_restrict_to_version(surface, CAIRO_PDF_VERSION_1_4);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, plain_title);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Pipsmith");

  cairo_t *cr = pip_surface_begin(surface);
  draw(cr, data);
  if (!pip_surface_finish(cr, error))
    return NULL;
  return grey ? make_grey(pdf, error) : g_string_free_to_bytes(g_steal_pointer(&pdf));
}
