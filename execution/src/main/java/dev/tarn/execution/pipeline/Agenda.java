package dev.tarn.execution.pipeline;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline's morsels in their source's order, with the output that is waiting for its turn. Workers claim the first
 * free morsel, so the one whose turn it is never starves. The caller synchronises.
 */
final class Agenda<M> {
    /** A place in the order: a free morsel, a running one, the end of a running one's forks, or finished output. */
    static final class Item<M> {
        private Item<M> previous = this;
        private Item<M> next = this;
        private @Nullable M morsel;
        private Item<M> endOfForks = this;
        private boolean finished;
        private List<Runnable> deliveries = new ArrayList<>(0);
    }

    record Claim<M>(Item<M> item, M morsel) {}

    private final Item<M> ends = new Item<>();
    private int freeCount;

    Agenda(List<M> morsels) {
        insertBefore(ends, morsels);
    }

    boolean isEmpty() {
        return ends.next == ends;
    }

    int freeCount() {
        return freeCount;
    }

    /** Finished neighbours are merged, so only a few items for each worker stand before the first free one. */
    @Nullable
    Claim<M> claimFirstFree() {
        for (Item<M> item = ends.next; freeCount > 0; item = item.next) {
            M morsel = item.morsel;
            if (morsel != null) {
                item.morsel = null;
                item.endOfForks = insertBefore(item.next);
                freeCount--;
                return new Claim<>(item, morsel);
            }
        }
        return null;
    }

    void fork(Item<M> parent, List<M> morsels) {
        insertBefore(parent.endOfForks, morsels);
    }

    boolean hasTurn(Item<M> item) {
        return ends.next == item;
    }

    void defer(Item<M> item, Runnable delivery) {
        item.deliveries.add(delivery);
    }

    /** For an item that has the turn: what it deferred, or else what the finished ones right after it did. */
    List<Runnable> takeDeliveries(Item<M> item, boolean isDone) {
        if (isDone) {
            closeForks(item);
            if (item.deliveries.isEmpty() && item.next.finished) {
                absorbNext(item);
            }
        }
        List<Runnable> taken = item.deliveries;
        if (taken.isEmpty()) {
            return List.of();
        }
        item.deliveries = new ArrayList<>(0);
        return taken;
    }

    /** An item that has the turn may be finished only when there is nothing more to take. */
    void finish(Item<M> item) {
        closeForks(item);
        item.finished = true;
        if (item.next.finished) {
            absorbNext(item);
        }
        if (item.previous.finished) {
            absorbNext(item.previous);
        } else if (item.deliveries.isEmpty()) {
            remove(item);
        }
    }

    private void closeForks(Item<M> item) {
        Item<M> end = item.endOfForks;
        if (end != item) {
            item.endOfForks = item;
            remove(end);
            if (end.previous.finished && end.next.finished) {
                absorbNext(end.previous);
            }
        }
    }

    private void absorbNext(Item<M> item) {
        item.deliveries.addAll(item.next.deliveries);
        remove(item.next);
    }

    private void insertBefore(Item<M> successor, List<M> morsels) {
        for (M morsel : morsels) {
            insertBefore(successor).morsel = morsel;
        }
        freeCount += morsels.size();
    }

    private Item<M> insertBefore(Item<M> successor) {
        Item<M> item = new Item<>();
        item.previous = successor.previous;
        item.next = successor;
        item.previous.next = item;
        successor.previous = item;
        return item;
    }

    private void remove(Item<M> item) {
        item.previous.next = item.next;
        item.next.previous = item.previous;
    }
}
