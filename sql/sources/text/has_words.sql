-- Whether each field holds anything but numbers. Among numbers, NaN is a missing value.
select
{% for field in fields %}
    exists (select 1 from {{ staged }} where {{ field }} is not null and try_cast({{ field }} as double) is null) as {{ field }}_has_words{{ "," if not loop.last else "" }}
{% endfor %}
