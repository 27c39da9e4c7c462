{# The clusters that a picture shows, with their profiles. #}
(select * from {{ table }} where cluster in ({{ numbers | join(", ") }}))
