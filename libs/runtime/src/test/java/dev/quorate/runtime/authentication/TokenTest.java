package dev.quorate.runtime.authentication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenTest {
  @Test
  void aServiceNeedsOne() {
    assertThatThrownBy(() -> new Token(Optional.empty())).hasMessageContaining("QUORATE_TOKEN");
    assertThatThrownBy(() -> new Token(Optional.of(" \n"))).hasMessageContaining("QUORATE_TOKEN");
  }

  @ParameterizedTest
  @CsvSource({"secret,true", "secre,false", "secrets,false", "SECRET,false", "'',false"})
  void matchesOnlyItself(String presented, boolean expected) {
    assertThat(new Token(Optional.of("secret\n")).matches(presented)).isEqualTo(expected);
  }
}
