package dev.allot.queue.site;

import dev.allot.queue.terms.Membership;
import dev.allot.site.Account;
import dev.allot.site.Site;
import dev.allot.site.Standing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The tree of a site's accounts. An account or a user that only the jobs name joins it with one share. */
final class Associations {
    private final Site site;
    private final Map<String, Association> accounts = new HashMap<>();
    private final Map<String, String> defaultAccounts = new HashMap<>();
    private final List<Association> all = new ArrayList<>();
    private int users;

    Associations(Site site) {
        this.site = site;
        site.accounts().forEach((name, account) -> {
            account(name);
            account.users().forEach((user, standing) -> {
                if (!standing.isOnlyInQueues()) {
                    of(user, name, "");
                }
                standing.queues().keySet().forEach(queue -> of(user, name, queue));
                defaultAccounts.merge(user, name, (first, later) -> standing.isDefault() ? later : first);
            });
        });
    }

    Association root() {
        return account(Account.ROOT);
    }

    List<Association> all() {
        return all;
    }

    int userCount() {
        return users;
    }

    String defaultAccount(String user) {
        return defaultAccounts.getOrDefault(user, Account.ROOT);
    }

    Association of(Membership member) {
        return of(member.user(), member.account(), member.queue().name());
    }

    /** Returns the user's association for a queue if there is one, and else that for all others. */
    Association of(String user, String accountName, String queue) {
        Association account = account(accountName);
        Account listed = site.accounts().get(accountName);
        Standing usual = listed == null ? Standing.DEFAULT : listed.users().getOrDefault(user, Standing.DEFAULT);
        String name = usual.queues().containsKey(queue) ? user + " in queue " + queue : user;
        Association known = account.users.get(name);
        if (known == null) {
            known = new Association(name, true, usual.queues().getOrDefault(queue, usual), account);
            account.users.put(name, known);
            all.add(known);
            users++;
        }
        return known;
    }

    private Association account(String name) {
        Association known = accounts.get(name);
        if (known == null) {
            Account listed = site.accounts().getOrDefault(name, new Account(Account.ROOT, Standing.DEFAULT, Map.of()));
            known = new Association(
                    name, false, listed.standing(), listed.parent().isEmpty() ? null : account(listed.parent()));
            accounts.put(name, known);
            all.add(known);
        }
        return known;
    }
}
