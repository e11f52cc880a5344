package dev.allot.site;

import java.util.Map;

/**
 * An account, and the users who may charge it.
 *
 * @param parent empty for the root
 */
public record Account(String parent, Standing standing, Map<String, Standing> users) {
    public static final String ROOT = "root";
}
