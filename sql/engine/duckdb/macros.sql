{# What DuckDB spells in its own way. Templates call these as db.NAME. #}

{% macro explode(list) %}unnest({{ list }}){% endmacro %}
{# Lists of one length, side by side: a column for each name. #}
{% macro explode_together(lists) %}{% for name, list in lists.items() %}unnest({{ list }}) as {{ name }}{{ ",\n" if not loop.last else "" }}{% endfor %}{% endmacro %}
{% macro length(list) %}len({{ list }}){% endmacro %}
{% macro list(elements) %}[{{ elements }}]{% endmacro %}
{% macro type_name(type) %}{{ type }}{% endmacro %}
{% macro empty_list(type) %}cast([] as {{ type }}[]){% endmacro %}
{% macro or_empty(list) %}coalesce({{ list }}, []){% endmacro %}
{% macro sequence(first, last) %}generate_series({{ first }}, {{ last }}){% endmacro %}
{% macro element(list, position) %}{{ list }}[{{ position }}]{% endmacro %}
{% macro transform(list, x, result) %}list_transform({{ list }}, lambda {{ x }}: {{ result }}){% endmacro %}
{% macro filter(list, x, condition) %}list_filter({{ list }}, lambda {{ x }}: {{ condition }}){% endmacro %}
{% macro reduce(list, start, state, x, result) %}list_reduce({{ list }}, lambda {{ state }}, {{ x }}: {{ result }}, {{ start }}){% endmacro %}
{% macro descending(list) %}list_reverse_sort({{ list }}){% endmacro %}
{% macro ascending(list) %}list_sort({{ list }}, 'asc'){% endmacro %}
{% macro ordered_list(value, order) %}array_agg({{ value }} order by {{ order }}){% endmacro %}
{% macro split(text, separator) %}string_split({{ text }}, {{ separator }}){% endmacro %}
{% macro list_sum(list) %}list_sum({{ list }}){% endmacro %}
{% macro list_bit_or(list) %}list_bit_or({{ list }}){% endmacro %}

{# Four times as fast as list_distinct, which builds a hash table for every list. #}
{% macro distinct_where(list, x, condition) %}list_filter({{ list }}, lambda {{ x }}, i: {{ condition }} and list_position({{ list }}, {{ x }}) = i){% endmacro %}

{# The elements whose fellows in another list pass a test, such as `> 0`. #}
{% macro filter_by(list, other, test) %}list_filter({{ list }}, lambda element, i: {{ other }}[i] {{ test }}){% endmacro %}

{# An operand, in brackets unless it is one word. #}
{% macro term(text) %}{{ "(%s)" % text if " " in text | string else text }}{% endmacro %}
{% macro divide(a, b) %}{{ term(a) }} // {{ term(b) }}{% endmacro %}
{% macro wide_divide(a, b) %}{{ divide(a, b) }}{% endmacro %}
{% macro wide(integer) %}cast({{ integer }} as hugeint){% endmacro %}
{% macro word(integer) %}cast({{ integer }} as ubigint){% endmacro %}
{% macro bit(position) %}(1::ubigint << {{ term(position) }}::ubigint){% endmacro %}
{# The positions, from 0, of the ones among a word's lowest bits. #}
{% macro set_bits(word, bits) %}list_filter(if({{ word }} = 0, [], range({{ bits }})::ubigint[]), lambda i: ({{ word }} >> i) & 1 = 1){% endmacro %}
{% macro unique_id() %}row_number() over (){% endmacro %}

{# A row's id. A step stored with row_ids=True has it for good; with_row_id lends it for one scan. #}
{% macro row_id() %}rowid{% endmacro %}
{% macro with_row_id(table, columns="*") %}{{ table }}{% endmacro %}

{# Unsigned, so that the optimizer knows a remainder's range and can count in an array. #}
{% macro code(integer, largest) %}cast({{ integer }} as {{ 'usmallint' if largest is not none and largest < 2 ** 16 - 1 else 'uinteger' }}){% endmacro %}

{# Text compared byte for byte, whatever the column's collation. #}
{% macro exact(text) %}{{ text }} collate "binary"{% endmacro %}

{# Composed accents and no spaces around; NULL where nothing is left. #}
{% macro tidy(text) %}nullif(trim(nfc_normalize({{ text }}), ' ' || chr(9) || chr(13) || chr(160) || chr(8239) || chr(65279)), ''){% endmacro %}
{# Its two halves, for many rows: trim is slow with a list of characters, so it is seldom called. #}
{% macro composed(text) %}nfc_normalize({{ text }}){% endmacro %}
{% macro trimmed(text) %}{% set spaces = "9, 13, 32, 160, 8239, 65279" %}if(unicode({{ text }}) in (-1, {{ spaces }}) or unicode({{ text }}[-1]) in ({{ spaces }}), nullif(trim({{ text }}, ' ' || chr(9) || chr(13) || chr(160) || chr(8239) || chr(65279)), ''), {{ text }}){% endmacro %}
{% macro matches(text, pattern) %}regexp_full_match({{ text }}, {{ pattern | literal }}){% endmacro %}
{% macro to_json(value) %}cast(to_json({{ value }}) as string){% endmacro %}
{% macro float_text(number) %}cast({{ number }} as string){% endmacro %}
{% macro is_finite(value) %}isfinite({{ value }}){% endmacro %}
{% macro join_text(list, separator) %}array_to_string({{ list }}, {{ separator }}){% endmacro %}
{% macro map(keys, values) %}map({{ keys }}, {{ values }}){% endmacro %}

{# Text as a SQL literal, written by SQL itself. #}
{% macro quoted(text) %}'''' || replace({{ text }}, '''', '''''') || ''''{% endmacro %}

{# A number from 0 up to 1 that looks random, and depends only on two integers. #}
{% macro uniform(key, stream) %}((hash(xor(hash({{ key }}), hash({{ stream }}) >> 1)) >> 11) / 9007199254740992e0){% endmacro %}
{% macro record(fields) %}struct_pack({% for name, value in fields.items() %}{{ name }} := {{ value }}{{ ", " if not loop.last else "" }}{% endfor %}){% endmacro %}
{% macro explode_outer(list) %}unnest(case when len({{ list }}) > 0 then {{ list }} else [null] end){% endmacro %}
{% macro bucket(columns, buckets) %}cast(hash({{ columns }}) % {{ buckets }} as smallint){% endmacro %}
{% macro codes(list, largest) %}cast({{ list }} as {{ 'usmallint' if largest is not none and largest < 2 ** 16 - 1 else 'uinteger' }}[]){% endmacro %}
{% macro prefix(list, length) %}{{ list }}[1:{{ length }}]{% endmacro %}
{% macro after(list, skipped) %}{{ list }}[{{ skipped + 1 }}:]{% endmacro %}

{# A table of the integers from start up to, but without, stop, in the column id. #}
{% macro numbers(start, stop) %}range({{ start }}, {{ stop }}) as numbers (id){% endmacro %}

{# Text as the loosest collation sees it. #}
{% macro loose(text) %}lower(strip_accents({{ text }})){% endmacro %}
{% macro fail_with(text) %}cast(error({{ text }}) as string){% endmacro %}
{% macro fail(message) %}error({{ message | literal }}){% endmacro %}

{# Rows stored side by side, so that a later step meets one group at a time and can skip the rest. #}
{% macro keep_together(key) %}order by {{ key }}{% endmacro %}

{# Before a CTE that is read twice, but is cheaper to scan again than to keep. #}
{% macro unstored() %}not materialized {% endmacro %}

{# Through a list, or the optimizer would trust Parquet's statistics, which leave NaN out. #}
{% macro without_nan(number) %}list_filter([{{ number }}], lambda x: not isnan(x))[1]{% endmacro %}
{% macro contains_match(text, pattern) %}regexp_matches({{ text }}, {{ pattern | literal }}){% endmacro %}

{# The path of a row's file, and the text that a folder's name spells with % signs. #}
{% macro file_path() %}replace(sqlmine_path, chr(92), '/'){% endmacro %}
{% macro unescaped(text) %}url_decode({{ text }}){% endmacro %}

{# 64 bits that stand for the values of some columns. #}
{% macro fingerprint(columns) %}hash({{ columns | join(", ") }}){% endmacro %}
{% macro without(text, pattern) %}regexp_replace({{ text }}, {{ pattern | literal }}, '', 'g'){% endmacro %}

{# Each match gives way to the text of its groups and an ending. #}
{% macro groups_of(text, pattern, groups, ending) %}regexp_replace({{ text }}, {{ pattern | literal }}, '{% for at in range(groups) %}\{{ at + 1 }}{% endfor %}' || {{ ending }}, 'g'){% endmacro %}
{# The text that JSON spells so between its quotes. #}
{% macro json_text(escaped) %}json_extract_string('"' || {{ escaped }} || '"', '$'){% endmacro %}
