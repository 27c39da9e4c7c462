{# What Spark spells in its own way. Templates call these as db.NAME; DuckDB's file says what they mean. #}

{% macro explode(list) %}explode({{ list }}){% endmacro %}
{% macro explode_outer(list) %}explode_outer({{ list }}){% endmacro %}
{# Two explodes in one SELECT would give every combination. #}
{% macro explode_together(lists) %}inline(arrays_zip({{ lists.values() | join(",\n") }})) as ({{ lists | join(", ") }}){% endmacro %}
{% macro length(list) %}array_size({{ list }}){% endmacro %}
{% macro list(elements) %}array({{ elements }}){% endmacro %}
{% macro type_name(type) %}{% if type.endswith("[]") %}array<{{ type_name(type[:-2]) }}>{% else %}{{ {"VARCHAR": "string", "BLOB": "binary"}.get(type, type) }}{% endif %}{% endmacro %}
{% macro empty_list(type) %}cast(array() as array<{{ type }}>){% endmacro %}
{% macro or_empty(list) %}coalesce({{ list }}, array()){% endmacro %}
{% macro filter_by(list, other, test) %}filter({{ list }}, (element, i) -> {{ other }}[i] {{ test }}){% endmacro %}
{% macro element(list, position) %}get({{ list }}, cast({{ position }} as int) - 1){% endmacro %}
{% macro prefix(list, length) %}slice({{ list }}, 1, cast({{ length }} as int)){% endmacro %}
{% macro after(list, skipped) %}slice({{ list }}, {{ skipped + 1 }}, array_size({{ list }})){% endmacro %}
{% macro transform(list, x, result) %}transform({{ list }}, {{ x }} -> {{ result }}){% endmacro %}
{% macro filter(list, x, condition) %}filter({{ list }}, {{ x }} -> {{ condition }}){% endmacro %}
{% macro reduce(list, start, state, x, result) %}reduce({{ list }}, {{ start }}, ({{ state }}, {{ x }}) -> {{ result }}){% endmacro %}
{% macro distinct_where(list, x, condition) %}array_distinct(filter({{ list }}, {{ x }} -> {{ condition }})){% endmacro %}
{% macro descending(list) %}sort_array({{ list }}, false){% endmacro %}
{% macro ascending(list) %}sort_array({{ list }}){% endmacro %}
{% macro ordered_list(value, order) %}transform(sort_array(array_agg(struct(struct({{ order }}) as place, {{ value }} as entry))), placed -> placed.entry){% endmacro %}
{% macro list_sum(list) %}reduce({{ list }}, cast(0 as decimal(28, 9)), (total, term) -> cast(total + term as decimal(28, 9))){% endmacro %}
{# An aggregate over a list skips NULLs, as in DuckDB. #}
{% macro list_bit_or(list) %}reduce({{ list }}, 0L, (bits, more) -> bits | coalesce(more, 0L)){% endmacro %}
{% macro record(fields) %}struct({% for name, value in fields.items() %}{{ value }} as {{ name }}{{ ", " if not loop.last else "" }}{% endfor %}){% endmacro %}
{% macro map(keys, values) %}map_from_arrays({{ keys }}, {{ values }}){% endmacro %}

{# Spark's sequence would count down where the last is below the first. #}
{% macro sequence(first, last) %}if({{ last }} < {{ first }}, array(), sequence({{ first }}, {{ last }})){% endmacro %}
{% macro numbers(start, stop) %}range({{ start }}, {{ stop }}) as numbers{% endmacro %}

{# An operand, in brackets unless it is one word. #}
{% macro term(text) %}{{ "(%s)" % text if " " in text | string else text }}{% endmacro %}
{% macro divide(a, b) %}{{ term(a) }} div {{ term(b) }}{% endmacro %}
{# div would cut the quotient to 64 bits. #}
{% macro wide_divide(a, b) %}cast(({{ term(a) }} - {{ term(a) }} % {{ term(b) }}) / {{ term(b) }} as decimal(38, 0)){% endmacro %}
{% macro wide(integer) %}cast({{ integer }} as decimal(38, 0)){% endmacro %}
{% macro word(integer) %}cast({{ integer }} as bigint){% endmacro %}
{% macro bit(position) %}shiftleft(1L, cast({{ position }} as int)){% endmacro %}
{% macro set_bits(word, bits) %}filter(if({{ word }} = 0, array(), sequence(0, {{ bits - 1 }})), i -> getbit({{ word }}, i) = 1){% endmacro %}
{% macro code(integer, largest) %}cast({{ integer }} as int){% endmacro %}
{% macro codes(list, largest) %}{{ list }}{% endmacro %}
{% macro is_finite(value) %}(abs({{ value }}) < cast('inf' as double)){% endmacro %}
{% macro bucket(columns, buckets) %}cast(pmod(xxhash64({{ columns }}), {{ buckets }}) as int){% endmacro %}
{% macro uniform(key, stream) %}(shiftrightunsigned(xxhash64({{ key }}, {{ stream }}), 11) / 9007199254740992e0){% endmacro %}

{# Unique, and consecutive within a partition; no row leaves its executor for it. #}
{% macro unique_id() %}(monotonically_increasing_id() + 1){% endmacro %}
{% macro row_id() %}rowid{% endmacro %}

{# A subquery, since beside an explode each element would get a number of its own. #}
{% macro with_row_id(table, columns="*") %}(select {{ columns }}, monotonically_increasing_id() as rowid from {{ table }}){% endmacro %}

{% macro exact(text) %}{{ text }} collate utf8_binary{% endmacro %}
{% macro loose(text) %}lower({{ text }}){% endmacro %}
{% macro tidy(text) %}nullif(btrim({{ text }}, ' \t\r\u00a0\u202f\ufeff'), ''){% endmacro %}
{% macro split(text, separator) %}split({{ text }}, '\\Q' || {{ separator }} || '\\E'){% endmacro %}
{% macro join_text(list, separator) %}array_join({{ list }}, {{ separator }}){% endmacro %}
{% macro composed(text) %}{{ text }}{% endmacro %}
{% macro trimmed(text) %}{{ tidy(text) }}{% endmacro %}
{% macro matches(text, pattern) %}regexp_like({{ text }}, {{ ("^(?:%s)\\z" % pattern) | literal }}){% endmacro %}
{% macro quoted(text) %}'\'' || replace(replace(replace({{ text }}, '\\', '\\\\'), '\'', '\\\''), '$' || '{', '$\\' || 'u007B') || '\''{% endmacro %}
{# Java writes 1.0E-4 and 1.5E21 where DuckDB writes 0.0001 and 1.5e+21. #}
{% macro float_text(number) %}{% set text = "cast(%s as string)" % number %}if({{ text }} rlike 'E(-4|[7-9]|1[0-5])$', regexp_replace(cast(cast({{ text }} as decimal(38, 22)) as string), '(?<=[0-9])0+$', ''), regexp_replace(regexp_replace(regexp_replace(lower({{ text }}), '[.]0(?=e)|inity', ''), 'e(?=[0-9])', 'e+'), 'e-(?=[0-9]$)', 'e-0')){% endmacro %}
{% macro to_json(value) %}to_json({{ value }}){% endmacro %}
{% macro fail_with(text) %}cast(raise_error({{ text }}) as string){% endmacro %}
{% macro fail(message) %}raise_error({{ message | literal }}){% endmacro %}
{% macro keep_together(key) %}sort by {{ key }}{% endmacro %}
{% macro unstored() %}{% endmacro %}
{% macro without_nan(number) %}case when not isnan({{ number }}) then {{ number }} end{% endmacro %}
{% macro contains_match(text, pattern) %}regexp_like({{ text }}, {{ pattern | literal }}){% endmacro %}
{% macro unescaped(text) %}coalesce(try_url_decode(replace({{ text }}, '+', '%2B')), {{ text }}){% endmacro %}
{% macro file_path() %}regexp_replace({{ unescaped("_metadata.file_path") }}, '^file:/+', '/'){% endmacro %}
{# xxhash64 passes over a NULL. #}
{% macro fingerprint(columns) %}xxhash64({% for column in columns %}{{ column }}, {{ column }} is null{{ ", " if not loop.last else "" }}{% endfor %}){% endmacro %}
{% macro without(text, pattern) %}regexp_replace({{ text }}, {{ pattern | literal }}, ''){% endmacro %}
{% macro groups_of(text, pattern, groups, ending) %}regexp_replace({{ text }}, {{ pattern | literal }}, '{% for at in range(groups) %}${{ at + 1 }}{% endfor %}' || {{ ending }}){% endmacro %}
{% macro json_text(escaped) %}get_json_object('["' || {{ escaped }} || '"]', '$[0]'){% endmacro %}
