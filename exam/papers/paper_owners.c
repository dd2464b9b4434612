#include "exam/papers/paper_owners.h"

#include "exam/record/reissues.h"

PaperOwners *paper_owners_load(Exam *exam)
{
    PaperOwners *paper_owners = g_new(PaperOwners, 1);
    *paper_owners = (PaperOwners){g_array_new(FALSE, FALSE, sizeof(OwnedPaper)),
                                  record_students(exam->record), g_string_chunk_new(4096)};

    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; exam->settings->personal && i < paper_owners->students->len; i++) {
        Student *student = paper_owners->students->pdata[i];
        g_hash_table_insert(owners, student->paper, student);
    }
    g_autoptr(GPtrArray) papers = record_list_papers(exam->record, PAPER_EXAM);
    for (guint i = 0; i < papers->len; i++) {
        const Paper *paper = papers->pdata[i];
        const char *code = g_string_chunk_insert(paper_owners->codes, paper->code);
        OwnedPaper owned = {code, paper->variant, g_hash_table_lookup(owners, code)};
        g_array_append_val(paper_owners->papers, owned);
    }
    return paper_owners;
}

void paper_owners_free(PaperOwners *paper_owners)
{
    if (!paper_owners)
        return;
    g_array_unref(paper_owners->papers);
    g_ptr_array_unref(paper_owners->students);
    g_string_chunk_free(paper_owners->codes);
    g_free(paper_owners);
}

char *owned_paper_path(const OwnedPaper *owned, const char *folder, const char *extension)
{
    g_autofree char *stem = paper_file_stem(owned->code, owned->variant, owned->owner);
    return g_strconcat(folder, "/", stem, ".", extension, NULL);
}

char *owned_paper_source(const OwnedPaper *owned, const Exam *exam)
{
    const Student *owner = owned->owner;
    gint64 revision = owned->is_new ? 0 : record_wording_revision(exam->record, owned->code);
    g_autofree char *paper = revision
                                 ? g_strdup_printf("%s %" G_GINT64_FORMAT, owned->code, revision)
                                 : g_strdup(owned->code);
    return g_strjoin("\n", exam->wording_digest, paper, owner ? owner->name : NULL,
                     owner ? owner->group : NULL, owner ? owner->id : NULL, NULL);
}
