#include "commands/setup/lab_folders.h"

#include <glib/gstdio.h>

#include "base/output.h"
#include "base/scratch.h"
#include "exam/labs/lab.h"
#include "exam/labs/lab_folder.h"
#include "formats/files/zip_folder.h"
#include "formats/text/encoding.h"

static SourceListing describe(const char *dir, const char *name, Language language)
{
    g_autofree char *own = g_build_filename(dir, LABS_FOLDER, name, NULL);
    SourceListing listing = {.name = g_strdup(name),
                             .is_own = g_file_test(own, G_FILE_TEST_IS_DIR)};
    g_autoptr(GError) error = NULL;
    g_autoptr(GRefString) definition = lab_definition_load(dir, name, &error);
    if (!definition) {
        listing.fault = error_message(error);
        return listing;
    }
    g_auto(GStrv) choices = lab_definition_choices(definition);
    g_autoptr(Lab) plain = lab_new(definition, choices[0], NULL);
    listing.title = lab_title(plain, language);
    listing.variants = g_strv_length(choices);
    return listing;
}

GArray *command_list_labs(const char *dir, Language language)
{
    g_auto(GStrv) names = lab_names(dir);
    return source_listings(dir, names, language, describe);
}

static bool write_folder(const LabFolder *folder, const char *target, GError **error)
{
    for (LabFile file = 0; file < LAB_FILE_COUNT; file++) {
        g_autofree char *path = g_build_filename(target, lab_file_name(file), NULL);
        const char *text = folder->texts[file];
        if (!text)
            g_unlink(path); /* an earlier statement, in a language that the lab no longer has */
        else if (!output_write(path, text, strlen(text), error))
            return false;
    }
    return true;
}

bool command_copy_lab(const char *name, const char *target, Outcome *outcome, GError **error)
{
    g_autoptr(LabFolder) folder = lab_folder_load(NULL, name, error);
    if (!folder)
        return false;
    g_autoptr(GDir) listing = g_dir_open(target, 0, NULL);
    if (listing && g_dir_read_name(listing))
        return FAIL(error, "lab-folder.not-empty", ARG("dir", target));
    if (!write_folder(folder, target, error))
        return false;
    g_autofree char *own_name = g_path_get_basename(target);
    OUTCOME_DONE(outcome, "lab-folder.copied", ARG("dir", target), ARG("name", own_name));
    return true;
}

GBytes *command_pack_lab(const char *dir, const char *name, GError **error)
{
    g_autoptr(LabFolder) folder = lab_folder_load(dir, name, error);
    g_autoptr(Scratch) scratch = folder ? scratch_new(error) : NULL;
    return scratch && write_folder(folder, scratch->path, error)
               ? zip_folder(scratch->path, name, error)
               : NULL;
}

typedef struct {
    LabFolder *folder; /* its path is set by the first of a lab's files that is met */
    GError *error;
} LabUnpacking;

static bool take_text(LabFolder *folder, LabFile which, const InputFile *file, GError **error)
{
    g_autofree char *place = g_path_get_dirname(file->name);
    if (!folder->path)
        folder->path = g_strdup(place);
    if (folder->texts[which] || !g_str_equal(place, folder->path))
        return FAIL(error, "lab-folder.several", ARG("dir", folder->path));
    gsize size;
    const char *bytes = g_bytes_get_data(file->bytes, &size);
    folder->texts[which] = encoding_decode(size ? bytes : "", size, NULL, error);
    return folder->texts[which];
}

static void take_file(const InputFile *file, void *data)
{
    LabUnpacking *job = data;
    if (job->error)
        return;
    if (file->fault) {
        (void)FAIL(&job->error, "place.file", ARG("file", file->name), ARG("cause", file->fault));
        return;
    }
    g_autofree char *name = g_path_get_basename(file->name);
    for (LabFile which = 0; which < LAB_FILE_COUNT; which++)
        if (g_ascii_strcasecmp(name, lab_file_name(which)) == 0 &&
            !take_text(job->folder, which, file, &job->error))
            (void)FAIL_AROUND(&job->error, "place.file", ARG("file", file->name));
}

static bool unpack(const InputFile *zip, LabFolder *folder, GError **error)
{
    LabUnpacking job = {folder};
    if (input_kind(zip->bytes) == INPUT_ARCHIVE)
        input_unpack(zip, take_file, &job);
    if (job.error) {
        g_propagate_error(error, job.error);
        return false;
    }
    if (!folder->path)
        return FAIL(error, "lab-folder.not-lab", ARG("file", zip->name));
    folder->name = g_path_get_basename(folder->path);
    char *dot = strrchr(folder->name, '.');
    if (dot && g_ascii_strcasecmp(dot, ".zip") == 0)
        *dot = '\0';
    return lab_check_name(folder->name, error) && lab_folder_check(folder, error) &&
           lab_check_variants(folder, error);
}

bool command_add_lab(const char *dir, const InputFile *zip, Outcome *outcome, GError **error)
{
    g_autoptr(LabFolder) folder = g_new0(LabFolder, 1);
    if (!unpack(zip, folder, error))
        return false;
    g_autofree char *target = g_build_filename(dir, LABS_FOLDER, folder->name, NULL);
    bool replaced = g_file_test(target, G_FILE_TEST_EXISTS);
    if (!write_folder(folder, target, error))
        return false;
    OUTCOME_DONE(outcome, "lab-folder.added", ARG("name", folder->name), ARG("replaced", replaced));
    return true;
}
