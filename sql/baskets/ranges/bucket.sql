{{ db.bucket(keys | join(", "), buckets) }} = {{ bucket }}
