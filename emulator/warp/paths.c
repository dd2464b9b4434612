/* Lanes part at a branch, and should run together again as soon as they can. So the path that is
 * furthest behind goes first: the one in the deepest call, and then the one with the lowest program
 * counter. It runs until it reaches or passes the next one, and two that meet become one:
 *
 *     0  @p bra 3      the lanes part, to 1 and to 3
 *     1  ...           these go first
 *     2  bra 4         they have passed 3, and stop
 *     3  ...           the others run
 *     4  ...           all go on together
 *
 * A warp that has not parted is one path, which never comes back here until a barrier. */
#include "emulator/warp/paths.h"

#include "emulator/warp/collective.h"
#include "emulator/warp/execute.h"

static bool is_behind(const Path *path, const Path *other)
{
    if (path->frame->depth != other->frame->depth)
        return path->frame->depth > other->frame->depth;
    return path->pc < other->pc;
}

static void drop_empty(Warp *warp)
{
    guint kept = 0;
    for (guint i = 0; i < warp->path_count; i++)
        if (warp->paths[i].mask)
            warp->paths[kept++] = warp->paths[i];
    warp->path_count = kept;
}

/* NULL if none is ready. */
static Path *furthest_behind(Warp *warp)
{
    Path *found = NULL;
    for (Path *path = warp->paths; path < warp->paths + warp->path_count; path++)
        if (path->state == PATH_READY && (!found || is_behind(path, found)))
            found = path;
    return found;
}

/* Takes in the paths that are at the same place, and returns the place of the next one ahead. */
static guint32 join_others(Warp *warp, Path *path)
{
    guint32 next_pc = G_MAXUINT32;
    for (Path *other = warp->paths; other < warp->paths + warp->path_count; other++) {
        if (other == path || other->state != PATH_READY || other->frame != path->frame)
            continue;
        if (other->pc == path->pc) {
            path->mask |= other->mask;
            other->mask = 0;
        } else {
            next_pc = MIN(next_pc, other->pc);
        }
    }
    return next_pc;
}

static bool any_spins(const Warp *warp)
{
    for (guint i = 0; i < warp->path_count; i++)
        if (warp->paths[i].state == PATH_YIELDED)
            return true;
    return false;
}

bool paths_run(Machine *machine, Warp *warp)
{
    for (guint i = 0; i < warp->path_count; i++)
        if (warp->paths[i].state == PATH_YIELDED)
            warp->paths[i].state = PATH_READY;

    while (machine_is_running(machine)) {
        Path *path = furthest_behind(warp);
        if (path) {
            guint32 next_pc = join_others(warp, path);
            execute_path(machine, warp, path, next_pc);
            drop_empty(warp);
        }
        bool is_stuck = !path && !any_spins(warp);
        if (!collective_release(machine, warp, is_stuck) && !path)
            return !is_stuck;
    }
    return false;
}
