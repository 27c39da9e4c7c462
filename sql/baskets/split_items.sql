{{ db.transform(db.split("items", sep | literal), "part", db.tidy("part")) }}
