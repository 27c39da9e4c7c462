{{ column }} % {{ shares }} = {{ share }}
