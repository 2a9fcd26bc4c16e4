pragma solidity ^0.8.4;

contract Vault {
    address private owner = msg.sender;
    mapping(address => uint256) public deposits;

    function deposit(address who) external payable {
        require(msg.sender == owner);
        deposits[who] += msg.value;
    }

    function refund(address who) external {
        require(msg.sender == owner);
        uint256 amount = deposits[who];
        deposits[who] = 0; // FIX
        payable(who).transfer(amount);
    }

    function release(address to) external {
        require(msg.sender == owner);
        payable(to).transfer(address(this).balance);
    }
}

contract Appeal {
    Vault private vault = new Vault();
    address public organiser = msg.sender;
    uint256 public goal = 10 ether;
    uint256 public deadline = block.timestamp + 30 days;
    uint256 public raised;

    function give() external payable {
        require(block.timestamp < deadline);
        raised += msg.value;
        vault.deposit{value: msg.value}(msg.sender);
    }

    function refund() external {
        require(block.timestamp > deadline && raised < goal);
        vault.refund(msg.sender);
    }

    function collect() external {
        require(msg.sender == organiser && block.timestamp > deadline && raised >= goal);
        vault.release(organiser);
    }
}
