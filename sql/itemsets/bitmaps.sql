{# A bitmap is stored in blocks of so many `words`, which are the columns word_0, word_1 and so on. #}

{# The columns block, slot and bit for the basket at `position`. #}
{% macro bit_of(words, first_block=none) %}
{{ first_block ~ " + " if first_block else "" }}{{ db.divide("position", 64 * words) }} as block,
{{ "%s %% %d" % (db.divide("position", 64), words) if words > 1 else 0 }} as slot,
{{ db.bit("position % 64") }} as bit
{%- endmacro %}

{# Aggregates that turn a row for each slot, with its `word`, into one block. #}
{% macro slots_as_words(words) %}
{% for at in range(words) %}
bit_or(case when slot = {{ at }} then word else {{ db.word(0) }} end) as word_{{ at }}{{ "," if not loop.last else "" }}
{% endfor %}
{% endmacro %}

{# The number of bits that are set in both of two blocks. #}
{% macro shared_bits(a, b, words) %}
{% for at in range(words) %}
{{ "+ " if not loop.first else "" }}cast(bit_count({{ a }}.word_{{ at }} & {{ b }}.word_{{ at }}) as int)
{% endfor %}
{% endmacro %}

{% macro has_bits(words) %}({% for at in range(words) %}word_{{ at }}{{ " | " if not loop.last else "" }}{% endfor %}) <> 0{% endmacro %}
