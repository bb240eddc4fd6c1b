#include "catalog/cube.h"

#include "graph/error.h"
#include "graph/text.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* A keyword and three numbers, and one more to tell that there are too many. */
#define MAX_WORDS 5

typedef struct {
  double low[3], high[3];
  guint line; /* the last that set it, or 0 */
} Range;

typedef struct {
  const char *label;
  GError **error;
  guint line;
  char *words[MAX_WORDS];
  guint n_words;

  guint curve_size, cube_size;
  Range domain, curve_range, cube_range;
  GArray *floats; /* a PxwCube, whose head is filled in last */
  guint n_rows;
} Parser;

static gboolean fail(const Parser *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

static gboolean fail(const Parser *self, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_set_error(self->error, PXW_ERROR, PXW_ERROR_FILE, "%s:%u: %s", self->label, self->line,
              message);
  return FALSE;
}

/* Cuts the line at `at` into words, in place, and returns the next line. */
static char *split_line(Parser *self, char *at)
{
  char *end = at + strcspn(at, "\r\n"), *next = end + pxw_newline_length(end);
  *end = '\0';
  self->line++;
  self->n_words = 0;
  for (gboolean in_word = FALSE; *at && *at != '#'; at++) {
    /* The byte \xa0 alone is Latin-1's non-breaking space. */
    guint blank = *at == '\xa0' ? 1 : pxw_blank_length(at);
    if (blank)
      at = (char *)memset(at, 0, blank) + blank - 1;
    else if (!in_word && self->n_words < MAX_WORDS)
      self->words[self->n_words++] = at;
    in_word = *at != '\0';
  }
  *at = '\0';
  return next;
}

/* The words from `first` on must be just `count` numbers. */
static gboolean read_numbers(Parser *self, guint first, guint count, double *numbers)
{
  if (self->n_words != first + count)
    return fail(self,
                g_dngettext(GETTEXT_PACKAGE, "This line must have %u number.",
                            "This line must have %u numbers, with spaces between them.", count),
                count);
  for (guint i = 0; i < count; i++) {
    char *word = self->words[first + i], *comma = strchr(word, ','), *end;
    if (comma)
      *comma = '.';
    numbers[i] = g_ascii_strtod(word, &end);
    if (comma)
      *comma = ',';
    if (*end || !(fabs(numbers[i]) <= FLT_MAX)) {
      g_autofree char *shown = g_utf8_make_valid(word, (gssize)MIN(strlen(word), 32));
      return fail(self, _("'%s' is not a finite number."), shown);
    }
  }
  return TRUE;
}

static gboolean read_size(Parser *self, guint most, guint *size)
{
  double number = 0;
  if (!read_numbers(self, 1, 1, &number))
    return FALSE;
  if (*size > 0)
    return fail(self, _("'%s' is given twice. Remove one."), self->words[0]);
  if (number < 2 || number > most || number != floor(number))
    return fail(self, _("%s must be a whole number from 2 to %u."), self->words[0], most);
  *size = (guint)number;
  return TRUE;
}

static gboolean read_range(Parser *self, Range *range)
{
  double ends[2] = {0};
  if (!read_numbers(self, 1, 2, ends))
    return FALSE;
  *range = (Range){{ends[0], ends[0], ends[0]}, {ends[1], ends[1], ends[1]}, self->line};
  return TRUE;
}

static gboolean read_domain(Parser *self, double *corner)
{
  self->domain.line = self->line;
  return read_numbers(self, 1, 3, corner);
}

static gboolean starts_with(const Parser *self, const char *keyword)
{
  return g_ascii_strcasecmp(self->words[0], keyword) == 0;
}

static gboolean read_keyword(Parser *self)
{
  if (starts_with(self, "LUT_1D_SIZE"))
    return read_size(self, PXW_CUBE_MAX_CURVE, &self->curve_size);
  if (starts_with(self, "LUT_3D_SIZE"))
    return read_size(self, PXW_CUBE_MAX_SIDE, &self->cube_size);
  if (starts_with(self, "LUT_1D_INPUT_RANGE"))
    return read_range(self, &self->curve_range);
  if (starts_with(self, "LUT_3D_INPUT_RANGE"))
    return read_range(self, &self->cube_range);
  if (starts_with(self, "DOMAIN_MIN"))
    return read_domain(self, self->domain.low);
  if (starts_with(self, "DOMAIN_MAX"))
    return read_domain(self, self->domain.high);
  if (starts_with(self, "TITLE") || starts_with(self, "LUT_IN_VIDEO_RANGE") ||
      starts_with(self, "LUT_OUT_VIDEO_RANGE"))
    return TRUE;
  return fail(self, _("This line starts with neither a number nor a keyword of a .cube file, such "
                      "as LUT_3D_SIZE."));
}

static guint count_rows(const Parser *self)
{
  return self->curve_size + self->cube_size * self->cube_size * self->cube_size;
}

static gboolean check_has_size(const Parser *self)
{
  return count_rows(self) > 0 ||
         fail(self, _("A .cube file must give LUT_3D_SIZE or LUT_1D_SIZE before its rows."));
}

static gboolean read_row(Parser *self)
{
  double rgb[3] = {0};
  if (!check_has_size(self) || !read_numbers(self, 0, 3, rgb))
    return FALSE;
  if (++self->n_rows > count_rows(self))
    return fail(self, _("There are more rows than the %u that the table's size calls for."),
                count_rows(self));
  const float row[] = {(float)rgb[0], (float)rgb[1], (float)rgb[2]};
  g_array_append_vals(self->floats, row, 3);
  return TRUE;
}

static gboolean read_lines(Parser *self, char *text)
{
  do {
    text = split_line(self, text);
    if (self->n_words > 0 &&
        !(g_ascii_isalpha(self->words[0][0]) ? read_keyword(self) : read_row(self)))
      return FALSE;
  } while (*text);

  if (self->n_rows < count_rows(self))
    return fail(self, _("The file ends after %u of its %u rows. Copy or export it again."),
                self->n_rows, count_rows(self));
  return check_has_size(self);
}

static gboolean describe_stage(Parser *self, guint size, const Range *range, PxwCubeStage *stage)
{
  *stage = (PxwCubeStage){.size = (float)size};
  self->line = range->line;
  for (int i = 0; size > 0 && i < 3; i++) {
    double width = range->high[i] - range->low[i];
    if (width < (double)size / FLT_MAX)
      return fail(self, _("The lower end of the input range must be below the upper end."));
    stage->low[i] = (float)range->low[i];
    stage->scale[i] = (float)((size - 1) / width);
  }
  return TRUE;
}

/* The domain belongs to the table that meets the input, unless that has a range of its own. */
static gboolean describe_stages(Parser *self)
{
  PxwCube *cube = (PxwCube *)(gpointer)self->floats->data;
  Range *first = self->curve_size > 0 ? &self->curve_range : &self->cube_range;
  if (first->line == 0)
    *first = self->domain;
  return describe_stage(self, self->curve_size, &self->curve_range, &cube->curve) &&
         describe_stage(self, self->cube_size, &self->cube_range, &cube->cube);
}

GBytes *pxw_cube_parse(const char *text, gsize length, const char *label, GError **error)
{
  g_autofree char *decoded = pxw_text_decode(text, length);
  if (!decoded) {
    g_set_error(error, PXW_ERROR, PXW_ERROR_FILE, _("%s is not text, so it is not a .cube file."),
                label);
    return NULL;
  }
  const Range unit = {.high = {1, 1, 1}};
  g_autoptr(GArray) floats = g_array_new(FALSE, TRUE, sizeof(float));
  g_array_set_size(floats, sizeof(PxwCube) / sizeof(float));
  Parser parser = {.label = label,
                   .error = error,
                   .domain = unit,
                   .curve_range = unit,
                   .cube_range = unit,
                   .floats = floats};
  if (!read_lines(&parser, decoded) || !describe_stages(&parser))
    return NULL;
  gsize count;
  gpointer data = g_array_steal(floats, &count);
  return g_bytes_new_take(data, count * sizeof(float));
}
