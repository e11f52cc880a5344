package dev.allot.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.site.load.LoadedSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageAndTopologyFilesTest {
    private static final String TABLE = """
            Account         User  RawShares    RawUsage
            ----------- -------- ---------- -----------
            root                                    900
             science                     30         900
              bio                         1         700
               bio           ada     parent         700
            """;

    @TempDir
    Path folder;

    private Site read(String name, String text) throws IOException {
        Files.writeString(folder.resolve("slurm.conf"), "NodeName=n[1-4]\nPartitionName=p Nodes=ALL\n");
        Files.writeString(folder.resolve(name), text);
        return new LoadedSite(folder, List.of()).site();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                TABLE,
                "Account|User|RawShares|RawUsage\nroot|||900\n science||30|900\n  bio||1|700\n   bio|ada|parent|700\n",
                "Usage in March\r\n\r\nACCOUNT;USER;RAWSHARES;RAWUSAGE\r\nroot;;;900\r\n\" science\";;30;900\r\n\"  bio\";;1;700\r\n\"   bio\";ada;parent;700\r\n"
            })
    void sshareGivesTheTreeItsSharesAndTheUsage(String text) throws IOException {
        Site site = read("march.txt", text);

        assertThat(site.accounts().get("bio").parent()).isEqualTo("science");
        assertThat(site.accounts().get("science").standing())
                .returns(30L, Standing::shares)
                .returns(900.0, Standing::usage);
        assertThat(site.accounts().get("bio").users().get("ada"))
                .returns(Standing.PARENTS_SHARES, Standing::shares)
                .returns(700.0, Standing::usage);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            Account|User|RawUsage~bio|adalovel+|1;  sshare.txt:2: User 'adalovel+' is cut short
            Account|User|RawUsage~bio|ada|1~bio|ada|2; sshare.txt:3: Account 'bio' has a second row for ada
            Account|User|RawUsage~bio|ada|many;      sshare.txt:2: RawUsage must be a whole number
            Account|User|FairShare~bio|ada|1;        sshare.txt:1: expected a header with the column RawUsage
            """)
    void usageThatIsNotWholeIsRefused(String text, String message) {
        assertThatThrownBy(() -> read("sshare.txt", text.replace('~', '\n'))).hasMessageContaining(message);
    }

    @Test
    void scontrolPrintsTheOtherKindsOfTopologyEmpty() throws IOException {
        Site site = read("topoconf.txt", """
                %YAML 1.1
                ---
                - topology: loose
                  cluster_default: false
                  block: {}
                  flat: true
                - topology: pairs
                  cluster_default: true
                  block:
                    block_sizes:
                    - 2
                    blocks:
                    - block: a
                      nodes: n[1-2]
                  flat: {}
                  tree: {}
                ...
                """);

        assertThat(site.hardware().blocks()).containsOnlyKeys("pairs");
        assertThat(site.queue("p").topology()).isEqualTo("pairs");
        assertThat(site.unmodelled()).isEmpty();
    }
}
