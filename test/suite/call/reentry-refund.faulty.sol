pragma solidity >=0.4.24 <0.5.0;

contract Whipround {
    address public organiser = msg.sender;
    uint public goal = 10 ether;
    uint public deadline = now + 30 days;
    uint public raised;
    mapping(address => uint) public pledged;

    function pledge() public payable {
        require(now < deadline);
        pledged[msg.sender] += msg.value;
        raised += msg.value;
    }

    function refund() public {
        require(now > deadline && raised < goal);
        require(msg.sender.call.value(pledged[msg.sender])());
        pledged[msg.sender] = 0;
    }

    function collect() public {
        require(msg.sender == organiser && now > deadline && raised >= goal);
        organiser.transfer(address(this).balance);
    }
}
