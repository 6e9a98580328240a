account: ""
failurePolicy: Fail
