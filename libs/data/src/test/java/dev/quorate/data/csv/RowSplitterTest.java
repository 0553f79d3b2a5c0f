package dev.quorate.data.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.data.text.Window;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class RowSplitterTest {
  @Property(seed = "1", tries = 300)
  void readsBackWhatWasWrittenWithQuotes(
      @ForAll @Size(max = 8)
          List<
                  @Size(min = 1, max = 8) List<
                      @Chars({'a', ',', '"', '\n', ' ', '#', 'é', '¬'}) @StringLength(max = 12)
                      String>>
              rows) {
    String text =
        rows.stream()
            .map(
                row ->
                    row.stream()
                        .map(RowSplitterTest::written)
                        .collect(Collectors.joining(",", "", "\n")))
            .collect(Collectors.joining());
    var window = new Window((byte) ',', (byte) '\n');
    window.hold(text.getBytes(StandardCharsets.UTF_8));

    List<List<String>> read = new ArrayList<>();
    var splitter = new RowSplitter(window);
    while (splitter.next()) {
      read.add(
          IntStream.range(0, splitter.width())
              .mapToObj(i -> window.cell(splitter.first() + i))
              .toList());
    }

    assertThat(read)
        .isEqualTo(
            rows.stream()
                .filter(row -> !String.join("", row).isBlank())
                .map(row -> row.stream().map(String::strip).toList())
                .toList());
  }

  private static String written(String cell) {
    return cell.matches("[^,\"\n]*") ? cell : '"' + cell.replace("\"", "\"\"") + '"';
  }
}
