Description: A queue with a dead-letter queue, to try deploy and destroy on.
Resources:
  DeadLetters:
    Type: AWS::SQS::Queue
  Jobs:
    Type: AWS::SQS::Queue
    Properties:
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 5}
Outputs:
  Url: {Value: !Ref Jobs}
