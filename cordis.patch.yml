- insert:
    - id: tmem
      name: dsh-tmem
