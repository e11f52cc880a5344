package dev.allot.graph.io.common;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.base.ParserBase;

/**
 * Hands out a parser's tokens in batches.
 *
 * <p>The idea: splitting a large file into tokens is half the work of loading it, so a second thread fills one batch
 * while the caller reads the other. Only one thread touches the parser at a time, and a small file starts none.
 */
final class ReadAhead implements AutoCloseable {
    private static final int SMALL = 1 << 10;
    private static final int LARGE = 1 << 14;
    private static final int SMALL_BATCHES = 32;

    private final ParserBase parser;
    private TokenBatch current = new TokenBatch(SMALL);
    private int batches;
    private @Nullable ExecutorService helper;
    private @Nullable CompletableFuture<TokenBatch> ahead;

    ReadAhead(ParserBase parser) {
        this.parser = parser;
    }

    /** Returns the next batch, and takes back the one before it. Not to be called after the last. */
    TokenBatch next() {
        if (batches++ < SMALL_BATCHES) {
            return current.fillFrom(parser);
        }
        if (helper == null) {
            helper = Executors.newSingleThreadExecutor();
        }
        TokenBatch spare = ahead == null ? new TokenBatch(LARGE) : current;
        current = ahead == null ? new TokenBatch(LARGE).fillFrom(parser) : await(ahead);
        ahead = current.isLast ? null : CompletableFuture.supplyAsync(() -> spare.fillFrom(parser), helper);
        return current;
    }

    private static TokenBatch await(CompletableFuture<TokenBatch> batch) {
        try {
            return batch.join();
        } catch (CompletionException failed) {
            // A batch keeps its own exceptions, so this is the JVM's: most likely it is out of memory.
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw failed;
        }
    }

    /** Waits until the parser is no longer in use. */
    @Override
    public void close() {
        if (helper != null) {
            helper.shutdown();
        }
        if (ahead != null) {
            await(ahead);
        }
    }
}
