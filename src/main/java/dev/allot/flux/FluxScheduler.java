package dev.allot.flux;

import dev.allot.flux.wire.Broker;
import dev.allot.flux.wire.Connection;
import dev.allot.flux.wire.RpcException;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import tools.jackson.core.JacksonException;

/** Is the scheduler of a Flux instance, from outside its broker. */
public final class FluxScheduler {
    private FluxScheduler() {}

    /**
     * Schedules until the broker goes away, or the thread is interrupted.
     *
     * @param wall a clock in seconds since 1970
     * @param news hears in a line that scheduling has begun, and of whatever goes wrong without ending it
     * @throws InputException with the reason for the end
     */
    public static void run(String uri, LiveSettings settings, DoubleSupplier wall, Consumer<String> news)
            throws InterruptedException, IOException {
        try (Connection connection = Connection.open(uri);
                Scheduling scheduling = new Scheduling(new Broker(connection), settings, wall, news)) {
            news.accept(scheduling.summary());
            while (true) {
                scheduling.step();
            }
        } catch (RpcException refused) {
            throw new InputException(Location.of(uri), String.valueOf(refused.getMessage()));
        } catch (JacksonException malformed) {
            throw new InputException(
                    Location.of(uri), "the broker's answer cannot be used: " + malformed.getOriginalMessage());
        }
    }
}
