package dev.allot.calendar;

import dev.allot.notation.Durations;
import java.util.Arrays;
import java.util.List;

/** Bookings as a binary heap by their next change. Each knows its place, so removing one needs no search. */
final class Agenda {
    private Booking[] heap = new Booking[16];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    /** Returns when the first changes; the end of time if there is none. */
    long nextChange() {
        return size == 0 ? Durations.END_OF_TIME : heap[0].nextChange();
    }

    void clear() {
        Arrays.fill(heap, 0, size, null);
        size = 0;
    }

    Booking first() {
        return heap[0];
    }

    List<Booking> all() {
        return List.of(Arrays.copyOf(heap, size));
    }

    void add(Booking booking) {
        if (size == heap.length) {
            heap = Arrays.copyOf(heap, size * 2);
        }
        settle(booking, size++);
    }

    void remove(Booking booking) {
        Booking last = heap[--size];
        Arrays.fill(heap, size, size + 1, null);
        if (booking.place < size) {
            settle(last, booking.place);
        }
    }

    private void settle(Booking booking, int hole) {
        int place = hole;
        while (place > 0 && booking.changesBefore(heap[(place - 1) / 2])) {
            put(heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        for (int child = 2 * place + 1; child < size; child = 2 * place + 1) {
            child += child + 1 < size && heap[child + 1].changesBefore(heap[child]) ? 1 : 0;
            if (!heap[child].changesBefore(booking)) {
                break;
            }
            put(heap[child], place);
            place = child;
        }
        put(booking, place);
    }

    private void put(Booking booking, int place) {
        heap[place] = booking;
        booking.place = place;
    }
}
