package dev.quorate.data.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFolderTest {
  @TempDir Path folder;

  private static Map<String, byte[]> result(String text, String... names) {
    return Stream.of(names)
        .collect(Collectors.toMap(name -> name, _ -> text.getBytes(StandardCharsets.UTF_8)));
  }

  @Test
  void replacesTheEarlierResultAndNothingElse() throws IOException {
    Files.writeString(folder.resolve("notes.txt"), "mine");
    new OutputFolder(folder).save(result("old", "model.zip", "report.html", "edited.txt"));
    Files.writeString(folder.resolve("edited.txt"), "own");
    new OutputFolder(folder).save(result("new", "model.zip"));
    assertThat(folder.resolve("model.zip")).hasContent("new");
    assertThat(folder.resolve("report.html")).doesNotExist();
    assertThat(folder.resolve("notes.txt")).hasContent("mine");
    assertThat(folder.resolve("edited.txt")).hasContent("own");
  }

  @Test
  void aFileThatAppearsDuringTheJobIsKeptAndSoIsTheResult() throws IOException {
    var output = new OutputFolder(folder);
    output.save(result("old", "model.zip", "result.json"));
    Files.writeString(folder.resolve("result.json"), "own");
    assertThatThrownBy(() -> output.save(result("new", "model.zip", "result.json")))
        .hasMessageContaining("waits in");
    assertThat(folder.resolve("model.zip")).hasContent("old");
    assertThat(folder.resolve("result.json")).hasContent("own");
    Files.delete(folder.resolve("result.json"));
    output.recover();
    assertThat(folder.resolve("model.zip")).hasContent("new");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aCrashAfterTheCommitIsMadeGood(int moved) throws IOException {
    var output = new OutputFolder(folder);
    List<String> names = List.of("model.zip", "result.json");
    output.save(result("old", "model.zip", "result.json"));
    output.commit(result("new", "model.zip", "result.json"));
    for (String name : names.subList(0, moved)) {
      Files.delete(folder.resolve(name));
      Files.move(
          folder.resolve(OutputFolder.STATE).resolve("committed").resolve(name),
          folder.resolve(name));
    }
    output.check(names);
    assertThat(names).allSatisfy(name -> assertThat(folder.resolve(name)).hasContent("new"));
  }

  @Test
  void aFailureBeforeTheCommitChangesNothing() {
    var output = new OutputFolder(folder.resolve("out"));
    output.save(result("old", "model.zip"));
    assertThatThrownBy(
            () -> output.save(new TreeMap<>(result("new", "model.zip", "x/../../escape"))))
        .hasMessageContaining("escape");
    output.recover();
    assertThat(folder.resolve("out/model.zip")).hasContent("old");
    output.save(result("newer", "model.zip"));
    assertThat(folder.resolve("out/model.zip")).hasContent("newer");
  }

  @Test
  void checkingCreatesNothingAndRefusesWhatIsInTheWay() throws IOException {
    List<String> names = List.of("result.json");
    new OutputFolder(folder.resolve("a/b")).check(names);
    assertThat(folder).isEmptyDirectory();
    Path file = Files.writeString(folder.resolve("result.json"), "{}");
    assertThatThrownBy(() -> new OutputFolder(folder).check(names))
        .hasMessageContaining("will not be replaced");
    assertThatThrownBy(() -> new OutputFolder(file.resolve("a")).check(names))
        .hasMessageContaining("is not a folder");
  }
}
